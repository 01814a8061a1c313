# Its kernel has two bugs on purpose; docs/debugging-a-kernel.md finds them.
format: 1
name: Roll
summary: Moves each row down by one, and the last to the top. The PEs must divide the rows evenly.

parameters:
  - {name: X, direction: in, types: [int32], shape: [M, N]}
  - {name: Y, direction: out, type: int32, shape: X}

alternatives:
  - network: ring
    mode: simd
    code: roll.c
    layouts: {X: rank-rows, Y: X}
    pes: M / 2
    time: 200 * k + 20 * k * block_rows(X) * N
