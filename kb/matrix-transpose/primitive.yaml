format: 1
name: Matrix-Transpose
summary: The matrix with its rows and columns exchanged.

parameters:
  - name: X
    direction: in
    types: [uint8, uint16, int32, int64, float32, complex64]
    shape: [M, N]
  - {name: Y, direction: out, type: type(X), shape: [N, M]}

alternatives:
  - network: mesh
    mode: simd
    code: mirror.c
    layouts: {X: tiles, Y: tiles}
    pes: M * N / 64
    scratch: 512
    time: >-
      500 * k + 45 * k * block_columns(X) + 15 * k * block_rows(X) * ceil(block_columns(X) / 64)
      + 24 * c * block_columns(X) * floor(block_rows(X) / 4)
      + 12 * c * block_columns(X) * floor(block_rows(X) / 4) * (block_rows(X) % 4 + block_columns(Y)
      % 4 > 0)
      + 14 * c * block_columns(X) * max(block_rows(X) % 4, M % block_rows(X) % 4)
      + 0.1 * c * block_rows(X) * block_columns(X) * sqrt(P)
  - network: cube
    mode: simd
    code: exchange.c
    layouts: {X: rows, Y: rows}
    pes: max(M, N)
    time: >-
      550 * k + 40 * c * P * block_rows(Y) * floor(block_rows(X) / 4)
      + 10 * c * P * block_rows(Y) * floor(block_rows(X) / 4) * (block_rows(X) * bytes(X) % 4 > 0)
      + 10 * k * P * block_rows(Y) * max(block_rows(X) % 4, M % block_rows(X) % 4)
      + 15 * c * block_rows(Y) * max(block_rows(X) % 4, M % block_rows(X) % 4) * min(P,
      2^ceil(log2(max(M / block_rows(X), N / block_rows(Y)))))
      + 0.2 * c * log2(P) * M * N / P
  - network: ring
    mode: simd
    code: circulate.c
    layouts: {X: rows, Y: rows}
    pes: min(M, N)
    scratch: 2 * block_rows(X) * 4 * ceil(N * bytes(X) / 4)
    time: >-
      250 * k + 120 * k * P + 30 * k * P * block_rows(X)
      + 16 * k * P * block_rows(X) * floor(block_rows(Y) / 4)
      + 8 * k * P * block_rows(X) * max(block_rows(Y) % 4, N % block_rows(Y) % 4)
      + 7 * c * (P - 1) * block_rows(X) * ceil(N * bytes(X) / 4)
