format: 1
name: Shortest-Paths
summary: >-
  The distance from the vertex `source`, counted from 0, to every vertex, or infinity where no path
  leads. W[i, j] is the length of the edge from i to j, and 0 means that there is none.

parameters:
  - {name: W, direction: in, types: [uint8, int32, float32], shape: [N, N]}
  - {name: source, direction: in, scalar: integer}
  - {name: distances, direction: out, type: float32, shape: [N]}
requires:
  - {that: source >= 0 and source < N, message: "source must be a row of W, counted from 0"}
failures:
  1: an edge's length is negative or not a number

alternatives:
  - mode: serial
    code: dijkstra.c
    scratch: N
    time: 750 + 30 * N + 15 * N * N
