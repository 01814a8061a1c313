format: 1
name: Get-Window
summary: Each pixel's window in raster order, along a third axis.

parameters:
  - {name: X, direction: in, types: [uint8, uint16, int32, float32], shape: [M, N]}
  - {name: size, direction: in, scalar: integer}
  - {name: Y, direction: out, type: type(X), shape: [M, N, size ^ 2]}
requires:
  - {that: size >= 1 and size % 2 == 1, message: size must be odd and at least 1}

passes: {split: [X, Y], halo: (size - 1) / 2}

alternatives:
  - network: mesh
    mode: simd
    code: gather.c
    layouts: {X: tiles, Y: tiles}
    pes: M * N / 64
    scratch: &window 4 * (block_rows(X) + size - 1) * (block_columns(X) + size - 1)
    time: &time >-
      700 * k + 50 * k * size^2 * block_rows(X)
      + 16 * k * size^2 * block_rows(X) * floor(block_columns(X) / 4)
      + 10 * k * size^2 * block_rows(X) * max(block_columns(X) % 4, N % block_columns(X) % 4)
      + 16 * k * block_rows(X) * floor(block_columns(X) / 4)
      + 8 * k * block_rows(X) * max(block_columns(X) % 4, N % block_columns(X) % 4)
      + 6 * c * (size - 1) * block_rows(X) + 6 * c * (size - 1) * block_columns(X)
      + 100 * c * (size - 1)
  - network: cube
    mode: simd
    code: gather.c
    layouts: {X: tiles, Y: tiles}
    pes: M * N / 64
    scratch: *window
    time: *time
  - network: ring
    mode: simd
    code: gather.c
    layouts: {X: rows, Y: rows}
    pes: M
    scratch: *window
    time: *time
