format: 1
name: Probe
summary: Shows how X was dealt, and what each of the grid's collectives makes of it.

parameters:
  - {name: X, direction: in, types: [float32], shape: [M, N]}
  - {name: Owner, direction: out, type: int32, shape: X}
  - {name: Index, direction: out, type: int32, shape: X}
  - {name: Joined, direction: out, type: float32, shape: X}
  - {name: Crossed, direction: out, type: float32, shape: X}
  - {name: Column, direction: out, type: float32, shape: [M]}
  - {name: Largest, direction: out, type: int32, shape: []}

alternatives:
  - network: mesh
    mode: mimd
    code: probe.c
    layouts:
      {X: distributed, Owner: X, Index: X, Joined: X, Crossed: X, Column: replicated, Largest: replicated}
    pes: M * N
    scratch: 16 * (block_rows(X) + block_columns(X)) + 20 * (grid_rows(X) + grid_columns(X))
    time: 3000 * k + 100 * k * busiest_cells(X)
