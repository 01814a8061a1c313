format: 1
name: Image-Pyramid
summary: >-
  X halved `level` times by means of 2x2 pixels, in the image's type. Integers round to nearest, and
  an odd side repeats its edge.

parameters:
  - {name: X, direction: in, types: [uint8, uint16, int32, float32], shape: [M, N]}
  - {name: level, direction: in, scalar: integer}
  - {name: Y, direction: out, type: type(X), shape: [ceil(M / 2 ^ level), ceil(N / 2 ^ level)]}
requires:
  - {that: level >= 0 and level <= 30, message: level must be from 0 to 30}

passes: {split: [X, Y], shrink: 2 ^ level}

alternatives:
  - network: mesh
    mode: simd
    code: pyramid.c
    layouts: {X: tiles, Y: tiles}
    pes: M * N / 256
    scratch: &window 4 * (block_rows(X) + 2) * (block_columns(X) + 2)
    time: &time >-
      500 * k + 3 * k * block_rows(X) * block_columns(X)
      + 5 * k * block_rows(X) * block_columns(X) * (1 - 1 / 4^level)
      + 60 * k * block_rows(X) * (1 - 1 / 2^level) + 5 * k * block_columns(X) * (block_rows(X) % 2)
      + 10 * c * block_columns(X) * (block_rows(X) % 2^level > 0 and grid_rows(X) > 1)
      + 10 * c * block_columns(X) * (block_rows(X) % 2) * (grid_rows(X) > 1)
      + 10 * c * block_columns(X) * (block_rows(X) % 4 > 0) * (grid_rows(X) > 1) * (level > 1)
      + 10 * c * ceil(block_rows(X) / 2^level) * block_columns(X) / 2^level
      + 150 * c * ceil(block_rows(X) / 2^level)
      + 150 * c * ceil(block_rows(X) / 2^level) * (block_columns(X) % 2^level > 0) *
      (grid_columns(X) > 1)
      + 900 * c * level
  - network: ring
    mode: simd
    code: pyramid.c
    layouts: {X: rows, Y: rows}
    pes: M / 2
    scratch: *window
    time: *time
