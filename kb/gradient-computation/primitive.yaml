format: 1
name: Gradient-Computation
summary: >-
  The magnitude of the 3x3 Sobel pair, as int32 rounded to nearest for integers and otherwise as
  float32.

parameters:
  - {name: X, direction: in, types: [uint8, uint16, int32, float32], shape: [M, N]}
  - {name: Y, direction: out, type: "max(type(X), int32)", shape: X}
failures:
  1: a gradient is too large for int32; scale the image down, or give it as float32

passes: {split: [X, Y], halo: 1}

alternatives:
  - network: mesh
    mode: simd
    code: gradient.c
    layouts: {X: tiles, Y: tiles}
    pes: M * N / 64
    scratch: &window 4 * (block_rows(X) + 2) * (block_columns(X) + 2)
    time: &time >-
      700 * k + 35 * k * block_rows(X) * block_columns(X)
      + 40 * k * block_rows(X) * max(block_columns(X) % 4, N % block_columns(X) % 4)
      + 12 * c * (block_rows(X) + block_columns(X))
  - network: cube
    mode: simd
    code: gradient.c
    layouts: {X: tiles, Y: tiles}
    pes: M * N / 64
    scratch: *window
    time: *time
  - network: ring
    mode: simd
    code: gradient.c
    layouts: {X: rows, Y: rows}
    pes: M
    scratch: *window
    time: *time
