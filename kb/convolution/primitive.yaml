format: 1
name: Convolution
summary: X convolved with the kernel K, as float32.

parameters:
  - {name: X, direction: in, types: [uint8, uint16, int32, float32], shape: [M, N]}
  - {name: K, direction: in, types: [uint8, uint16, int32, int64, float32], shape: [R, C]}
  - {name: Y, direction: out, type: float32, shape: X}
requires:
  - {that: R % 2 == 1 and C % 2 == 1, message: "the kernel's sides must be odd; pad it with zeros"}

passes: {split: [X, Y], halo: (R - 1) / 2}

alternatives:
  - network: mesh
    mode: simd
    code: convolve.c
    layouts: {X: tiles, K: replicated, Y: tiles}
    pes: M * N / 64
    scratch: &window 4 * (block_rows(X) + R - 1) * (block_columns(X) + C - 1) + 4 * R * C
    time: &time >-
      700 * k + 30 * k * block_rows(X) * floor(block_columns(X) / 4)
      + 7 * k * R * C * block_rows(X) * floor(block_columns(X) / 4)
      + 20 * k * (R != 3 or C != 3) * R * block_rows(X) * floor(block_columns(X) / 4)
      + 20 * k * block_rows(X) * max(block_columns(X) % 4, N % block_columns(X) % 4)
      + 3 * k * R * C * block_rows(X) * max(block_columns(X) % 4, N % block_columns(X) % 4)
      + 12 * k * (R != 3 or C != 3) * R * block_rows(X) * max(block_columns(X) % 4, N %
      block_columns(X) % 4)
      + 6 * c * (R - 1) * (block_columns(X) + C) + 6 * c * (C - 1) * block_rows(X)
      + 60 * c * (R + C) + 50 * k * R * (type(K) != float32)
  - network: cube
    mode: simd
    code: convolve.c
    layouts: {X: tiles, K: replicated, Y: tiles}
    pes: M * N / 64
    scratch: *window
    time: *time
  - network: ring
    mode: simd
    code: convolve.c
    layouts: {X: rows, K: replicated, Y: rows}
    pes: M
    scratch: *window
    time: *time
