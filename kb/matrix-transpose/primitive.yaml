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
      500 * k + 45 * k * block_columns(X) + 15 * k * block_rows(X) +
      8 * c * block_rows(X) * block_columns(X) * ceil(bytes(X) / 4)
  - network: cube
    mode: simd
    code: exchange.c
    layouts: {X: rows, Y: rows}
    pes: max(M, N)
    time: >-
      550 * k + 5 * c * P * block_rows(Y) * block_rows(X) * ceil(bytes(X) / 4) +
      22 * k * P * block_rows(Y) *
      (floor(block_rows(X) / 4) + max(block_rows(X) % 4, M % block_rows(X) % 4))
  - network: ring
    mode: simd
    code: circulate.c
    layouts: {X: rows, Y: rows}
    pes: min(M, N)
    scratch: 2 * block_rows(X) * 4 * ceil(N * bytes(X) / 4)
    time: >-
      250 * k + 120 * k * P + 42 * k * M + 4 * k * M * block_rows(Y) +
      1.7 * c * (P - 1) * block_rows(X) * N * bytes(X)
