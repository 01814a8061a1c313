# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'gather.c'
    types: [uint8, uint16, int32, float32]
    witness: [57984, 250584, 213044, 149564]
    run:
      k: [411.1, 345.8, 357, 389.5]
      k * (size ^ 2) * block_rows(X): [27.57, 29.41, 26.84, 29.78]
      k * (size ^ 2) * block_rows(X) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [9.12, 9.602, 8.274, 9.852]
      vote * block_rows(X) * block_columns(X): [0.5318, 0.5428, 0.4896, 0.5181]
      vote * (size ^ 2) * block_rows(X): [8.093, 7.155, 8.666, 7.629]
      k * block_rows(X): [24.11, 27.67, 25.43, 21.52]
      vote * (size ^ 2) * (columns(X) % block_columns(X) > 0): [18.2, 18.11, 32.46, 17.36]
      k * block_rows(X) * block_columns(X): [2.581, 2.494, 2.479, 2.63]
      vote * (size ^ 2) * floor(block_columns(X) / 4): [2.402, 1.809, 1.246, 1.981]
      1: [538.8, 625.3, 575.4, 580.2]
      k * (size ^ 2) * block_rows(X) * floor(block_columns(X) / 4): [14.48, 14.65, 15.73, 14.56]
      vote * (size - 1) * block_rows(X) * block_columns(X): [0.8705, 1.074, 0.3553, 0.8461]
      vote * block_rows(X) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [1.86, 2.642, 2.701, 2.486]
  - network: cube
    code: 'gather.c'
    types: [uint8, uint16, int32, float32]
    witness: [2123048, 175416, 578264, 264896]
    run:
      k: [577, 508.5, 528.4, 602.9]
      k * (size ^ 2) * block_rows(X): [27.81, 29.05, 33.54, 29.71]
      k * (size ^ 2) * block_rows(X) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [6.439, 6.205, 7.528, 8.284]
      vote * block_rows(X) * block_columns(X): [0.4694, 0.348, 0.3488, 0.5067]
      vote * (size ^ 2) * block_rows(X): [8.363, 9.202, 7.379, 8.287]
      k * block_rows(X) * block_columns(X) * size: [2.947, 3.108, 3.182, 2.996]
      vote * (size ^ 2) * floor(block_columns(X) / 4): [2.723, 2.802, 3.938, 3.72]
      vote * block_rows(X): [6.643, 11.62, 10.46, 6.686]
      k * (size ^ 2) * block_rows(X) * floor(block_columns(X) / 4): [14.2, 13.81, 13, 13.34]
      vote * block_rows(X) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [0.4551, 4.15, 3.594, 3.167]
      vote * (size ^ 2) * block_rows(X) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [1.511, 1.33, 1.132, 1.011]
  - network: ring
    code: 'gather.c'
    types: [uint8, uint16, int32, float32]
    witness: [126894, 69456, 157342, 6558]
    run:
      k: [419.6, 409.3, 409.5, 372]
      k * (size ^ 2) * block_rows(X) * block_columns(X): [3.229, 3.36, 3.487, 3.392]
      k * (size ^ 2) * block_rows(X): [37.7, 28.66, 25.66, 26.15]
      vote * block_rows(X) * block_columns(X): [0.4418, 0.4774, 0.4279, 0.3996]
      vote * (size ^ 2) * block_rows(X): [4.647, 7.58, 6.946, 7.31]
      vote * (size ^ 2) * block_columns(X): [0.7433, 0.6221, 0.5228, 0.5327]
      k * block_rows(X) * block_columns(X) * size: [3.258, 2.992, 3.077, 3.292]
      vote * (size ^ 2) * block_rows(X) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [1.534, 1.438, 2.672, 1.046]
      vote * block_rows(X) * size: [8.061, 3.399, 5.096, 4.838]
      1: [351, 436.2, 464.3, 505.9]
      k * (size ^ 2): [3.245, 10.86, 17.02, 17.29]
      k * block_rows(X) * max(block_columns(X) % 4, (N % block_columns(X)) % 4) * size: [13.32, 23.95, 5.087, 14.43]
      k * block_rows(X): [0, 19.05, 14.87, 12.41]
