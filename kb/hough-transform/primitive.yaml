format: 1
name: Hough-Transform
summary: >-
  The votes of the non-zero pixels for lines, as int32. Column t is the angle t - 90 degrees. The
  pixel in column x and row y votes in row round(x cos + y sin) + D, where D = ceil(hypot(rows,
  columns)).

parameters:
  - {name: X, direction: in, types: [uint8, uint16, int32, float32], shape: [M, N]}
  - {name: Y, direction: out, type: int32, shape: [2 * D + 1, 180]}
let:
  D: ceil(sqrt(M ^ 2 + N ^ 2))
trials: outlines

# The times suppose that a tenth of the pixels vote.
alternatives:
  - network: cube
    mode: simd
    code: hough.c
    layouts: {X: tiles, Y: columns}
    pes: M * N / 64
    scratch: 4 * (block_rows(X) + 1) * block_columns(X) + 12
    time: 15000 * k + 2 * k * D * block_columns(Y) + 140 * c * block_rows(X) * block_columns(X)
  - network: ring
    mode: simd
    code: hough.c
    layouts: {X: tiles, Y: columns}
    pes: 180
    scratch: 8 * block_rows(X) * block_columns(X) + 12
    time: 1000 * k + 1.6 * k * M * N * block_columns(Y) + 0.6 * c * M * N + 150 * c * P
