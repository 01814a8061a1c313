format: 1
name: Corner-Detection
summary: >-
  The pixels whose curvature K exceeds the level, as a list in raster order. A row has the pixel's x
  and y, its curvature in thousandths, its region in L and its grey in X.

parameters:
  - {name: K, direction: in, types: [float32], shape: [M, N]}
  - {name: L, direction: in, types: [int32], shape: K}
  - {name: X, direction: in, types: [uint8], shape: K}
  - {name: level, direction: in, scalar: real}
  - {name: corners, direction: out, type: int32, shape: [most, 5], list: true}
options:
  - {name: most, default: "min(2048, M * N)", summary: The most corners that there is room for.}
requires:
  - {that: most >= 1, message: most must be at least 1}
trials: none

alternatives:
  - network: mesh
    mode: mimd
    code: corners.c
    layouts: {K: tiles, L: tiles, X: tiles, corners: rank-rows}
    pes: M * N / 256
    scratch: 12 * block_rows(K)
    time: 2000 * k + 6 * k * block_rows(K) * block_columns(K) + 200 * k * block_rows(K)
