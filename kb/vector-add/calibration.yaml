# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'add.c'
    types: [uint8, uint16, int32, int64, float32, complex64]
    witness: [11580, 14036, 99264, 61000, 6244, 31938]
    run:
      k * block_rows(X): [37.51, 38.32, 69.35, 56.72, 49.43, 43.28]
      k * block_rows(X) * block_columns(X): [5.366, 5.632, 11.49, 11.65, 5.609, 10.8]
      k * (type(Y) != type(X)) * block_rows(X) * block_columns(X): [2.825, 1.112, 2.341, 2.384, 13.96, 9.602]
      k * (type(Y) != type(X)) * block_rows(X) * block_columns(X) * bytes(Z): [2.943, 2.987, 2.364, 2.706, 1.252, 2.13]
      vote * (type(Y) != type(X)) * block_rows(X) * block_columns(X) * bytes(Z): [0.03975, 0.304, 0.6607, 0.2878, 0.804, 0.6796]
      k * block_rows(X) * (type(Y) != type(X)): [121.5, 153.8, 125, 126.7, 70.31, 125.6]
      1: [822.2, 713.9, 762.2, 676.4, 693.8, 874.8]
      vote * (type(Y) != type(X)) * block_rows(X) * block_columns(X) * bytes(Y): [0.8495, 0.8263, 0.08291, 0.597, 0.06593, 0.0673]
      vote * block_rows(X): [9.823, 10.55, 2.467, 1.814, 12.52, 11.25]
batch:
  network: mesh
  code: 'add.c'
  types: [uint8, uint16, int32, int64, float32, complex64]
  witness: [22556, 85084, 56204, 51886, 6266, 70043]
  run:
    k: [178.6, 198.5, 211.8, 169.3, 185, 217.1]
    k * count(X) * block_rows(X): [5.031, 5.022, 10.99, 11, 5.129, 10.08]
    k * count(X) * block_rows(X) * (type(Y) != type(X)) * bytes(Z): [1.858, 2.698, 2.751, 2.352, 3.934, 3.581]
    vote * count(X) * block_rows(X) * (type(Y) != type(X)) * bytes(Z): [0.5475, 0.1579, 0.5516, 0.4225, 0, 0.4644]
    vote * block_rows(X): [14.59, 14.67, 16.91, 14.74, 16.84, 24.74]
    vote * block_rows(X) * block_columns(X): [0.2347, 0.2351, 0.2673, 0.2157, 0.2157, 0.4543]
    k * count(X) * block_rows(X) * (type(Y) != type(X)) * bytes(Y): [1.866, 1.574, 0.07914, 1.157, 0.3098, 0.1761]
    1: [411, 374.2, 259.7, 475.8, 402.2, 248.4]
    k * block_rows(X) * (type(Y) != type(X)): [148.3, 158.4, 157.3, 128.9, 128.9, 95.13]
    vote * (type(Y) != type(X)) * block_rows(X) * block_columns(X): [0.8639, 1.665, 0.8348, 1.496, 4.043, 2.054]
    k * block_rows(X) * (block_columns(X) % 4): [5.531, 11.15, 7.661, 8.583, 9.639, 5.181]
