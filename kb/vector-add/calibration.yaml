# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'add.c'
    types: [uint8, uint16, int32, int64, float32, complex64]
    witness: [11944, 14146, 99360, 69656, 6344, 33076]
    run:
      k * block_rows(X): [51.69, 61.7, 93.68, 86.43, 60.47, 75.58]
      k * block_rows(X) * block_columns(X): [5.2, 5.144, 11.08, 15.1, 5.392, 10.13]
      k * (type(Y) != type(X)) * block_rows(X) * block_columns(X) * bytes(Z): [3.874, 3.501, 3.34, 3.026, 1.337, 2.234]
      vote * (type(Y) != type(X)) * block_rows(X) * block_columns(X) * bytes(Z): [0, 0.3002, 0.6615, 0.493, 0.7941, 0.6529]
      k * block_rows(X) * (type(Y) != type(X)): [120.9, 145, 129.3, 114.6, 55.86, 133.2]
      k * (type(Y) != type(X)) * block_rows(X) * block_columns(X): [0, 0, 0, 0, 14.7, 9.721]
      vote * block_rows(X): [10.32, 9.962, 0, 6.298, 13.87, 1.633]
      vote: [105, 91.79, 99.56, 92.5, 101.9, 106.4]
      vote * (type(Y) != type(X)) * block_rows(X) * block_columns(X) * bytes(Y): [0.8968, 0.8947, 0, 0.2245, 0.03636, 0.08183]
      block_rows(X) * block_columns(X): [0.8854, 1.379, 1.472, 1.857, 0.6794, 2.871]
batch:
  network: mesh
  code: 'add.c'
  types: [uint8, uint16, int32, int64, float32, complex64]
  witness: [22992, 85856, 56196, 57574, 6406, 71077]
  run:
    k * count(X) * block_rows(X): [5.064, 5.079, 11.05, 14.95, 5.094, 10.23]
    k * block_rows(X): [79, 75.62, 71.89, 111.6, 92.66, 78.88]
    k * count(X) * block_rows(X) * (type(Y) != type(X)) * bytes(Z): [1.94, 3.066, 3.443, 2.725, 4.142, 3.696]
    vote * count(X) * block_rows(X) * (type(Y) != type(X)) * bytes(Z): [0.7434, 0.5253, 0.6262, 0.6336, 1.003, 0.707]
    vote: [106.4, 111.7, 108.4, 106, 105.4, 108.8]
    k * block_rows(X) * (type(Y) != type(X)): [110.5, 138.4, 167.1, 106.6, 111.8, 102.5]
    k * count(X) * block_rows(X) * (type(Y) != type(X)) * bytes(Y): [2.119, 1.474, 0, 0.42, 0.3641, 0.2007]
    block_rows(X) * block_columns(X): [1.478, 1.459, 1.501, 1.562, 1.47, 2.992]
