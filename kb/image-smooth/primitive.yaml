format: 1
name: Image-Smooth
summary: The mean of each pixel's window, in the image's type. Integers round to nearest.

parameters:
  - {name: X, direction: in, types: [uint8, uint16, int32, float32], shape: [M, N]}
  - {name: Y, direction: out, type: type(X), shape: X}
options:
  - {name: size, default: 3, summary: The side of the window.}
requires:
  - {that: size >= 1 and size % 2 == 1, message: size must be odd and at least 1}

passes: {split: [X, Y], halo: (size - 1) / 2}

alternatives:
  - network: mesh
    mode: simd
    code: smooth.c
    layouts: {X: tiles, Y: tiles}
    pes: M * N / 64
    scratch: &window 4 * (block_rows(X) + size + 1) * (block_columns(X) + size + 3)
    time: &time >-
      700 * k + 14 * k * block_rows(X) * block_columns(X)
      + 5 * k * (size != 3) * size * block_rows(X) * block_columns(X)
      + 150 * k * (size != 3) * block_rows(X) + 12 * k * block_columns(X)
      + 8 * k * size * block_rows(X) * max(block_columns(X) % 4, N % block_columns(X) % 4)
      + 6 * c * (size - 1) * (block_rows(X) + block_columns(X)) + 100 * c * size
  - network: cube
    mode: simd
    code: smooth.c
    layouts: {X: tiles, Y: tiles}
    pes: M * N / 64
    scratch: *window
    time: *time
  - network: ring
    mode: simd
    code: smooth.c
    layouts: {X: rows, Y: rows}
    pes: M
    scratch: *window
    time: *time
