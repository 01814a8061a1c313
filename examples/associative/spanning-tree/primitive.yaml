format: 1
name: Spanning-Tree
summary: >-
  The minimum spanning forest of a graph: each vertex's parent, or -1 for a root, and the total
  weight. W is symmetric, with 0 where there is no edge.

parameters:
  - {name: W, direction: in, types: [int32, float32], shape: [N, N]}
  - {name: parents, direction: out, type: int32, shape: [N]}
  - {name: weight, direction: out, type: float32, shape: []}

alternatives:
  - network: mesh
    mode: simd
    code: prim.c
    layouts: {W: rank-rows, parents: blocks, weight: root}
    pes: N
    scratch: 8 * block_rows(W)
    time: 110 * k * N + 40 * k * N * block_rows(W)
