# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'cannon.c'
    types: [uint8, uint16, int32, float32]
    witness: [152436, 256334, 431872, 711736]
    run:
      k * (M + N) * K * (1 / P): [24.24, 25.69, 24.97, 16.12]
      k * K * block_rows(C) * block_columns(C): [1.849, 1.627, 1.22, 1.313]
      k * ((block_rows(C) * block_columns(C)) + 50) * max(grid_rows(C), grid_columns(C)): [8.897, 8.361, 7.947, 8.233]
      vote * (block_rows(C) + block_columns(C)) * max(K, grid_rows(C), grid_columns(C)): [3.65, 4.681, 5.2, 4.279]
      vote * block_rows(A): [161.5, 174.1, 272.6, 170.8]
      k * K * block_rows(C) * (block_columns(C) % 4): [7.641, 5.589, 7.265, 6.558]
  - network: ring
    code: 'circulate.c'
    types: [uint8, uint16, int32, float32]
    witness: [84402, 70512, 197326, 121378]
    run:
      k: [669.7, 367.8, 360.7, 575.5]
      k * (M + N) * K * (1 / P): [7.081, 9.213, 8.387, 1.808]
      k * K * (block_rows(A) + 1) * N: [2.202, 2, 2.126, 2.215]
      k * ((block_rows(A) * N) + 43) * if(small, 1, P): [4.972, 6.186, 5.139, 4.551]
      k * P: [45.44, 36.54, 51.42, 39.63]
      vote * N * (P - 1) * block_rows(B): [1.907, 1.402, 1.923, 1.151]
      k * K * (block_rows(A) + 1) * (block_columns(B) % 4): [3.265, 3.211, 3.63, 2.521]
      vote * block_rows(A) * block_columns(A): [3.94, 2.998, 2.718, 2.108]
      k * P * block_rows(B) * block_columns(B): [2.777, 4.081, 2.556, 3.962]
      vote * P: [9.391, 15.56, 10.97, 16.63]
  - network: cube
    code: 'reduce.c'
    types: [uint8, uint16, int32, float32]
    witness: [272833, 236216, 121549, 786662]
    run:
      k: [1007, 1366, 1099, 1010]
      k * (M + N) * block_rows(B): [10.16, 10.18, 9.334, 3.22]
      k * M * N * (block_rows(B) + 1): [1.947, 2.104, 1.974, 2.028]
      k * log2(P) * M * N: [7.977, 8.089, 8.613, 8.427]
      vote * log2(P) * M * N: [1.97, 1.891, 1.608, 1.564]
      vote * (M + N) * block_rows(B): [2.568, 2.607, 3.046, 2.055]
      k * M * (block_rows(B) + 1) * (block_columns(B) % 4): [2.38, 2.421, 1.963, 2.394]
      k * M * (block_columns(A) % 4): [25.26, 13.65, 2.792, 2.597]
      vote * block_rows(B) * small: [28.09, 15.55, 1.228, 0.7781]
      k * (M + N) * block_rows(B) * block_columns(B): [0.006227, 0, 0, 0.02013]
      k * (P > 1) * M * N: [4.356, 2.396, 3.826, 4.164]
