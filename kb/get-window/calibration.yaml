# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'gather.c'
    types: [uint8, uint16, int32, float32]
    witness: [53432, 227680, 198736, 129512]
    run:
      k: [529.4, 572.4, 487.8, 603.9]
      k * (size ^ 2) * block_rows(X) * block_columns(X): [4.273, 4.466, 4.342, 4.485]
      k * (size ^ 2) * block_rows(X) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [5.424, 7.689, 4.714, 9.076]
      vote * block_rows(X) * block_columns(X): [1.367, 1.087, 1.214, 1.154]
      vote * (size ^ 2) * block_rows(X): [13.37, 7.71, 9.837, 7.625]
      k * block_rows(X) * size: [48.9, 57.65, 61.24, 52.56]
      vote * (size ^ 2) * (columns(X) % block_columns(X) > 0): [44.85, 52.52, 66.25, 37.33]
  - network: cube
    code: 'gather.c'
    types: [uint8, uint16, int32, float32]
    witness: [1904196, 151792, 532144, 259652]
    run:
      k: [581.5, 547.9, 624.2, 776.9]
      k * (size ^ 2) * block_rows(X): [20.66, 17.63, 21.1, 17.1]
      k * (size ^ 2) * block_rows(X) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [7.832, 7.545, 9.717, 10.14]
      vote * block_rows(X) * block_columns(X): [0.4645, 0.0475, 0.3808, 0.5858]
      vote * (size ^ 2) * block_rows(X): [8.14, 8.737, 6.647, 7.618]
      k * block_rows(X) * block_columns(X) * size: [3.028, 4.06, 3.09, 3.032]
      vote * (size ^ 2) * block_rows(X) * (columns(X) % block_columns(X) > 0): [5.634, 8.843, 3.94, 4.587]
      vote * (size ^ 2) * floor(block_columns(X) / 4): [2.825, 3.393, 3.31, 3.176]
      vote * block_rows(X): [9.709, 18.74, 13.19, 6.878]
      k * (size ^ 2) * block_rows(X) * floor(block_columns(X) / 4): [13.66, 11.72, 13.6, 13.08]
  - network: ring
    code: 'gather.c'
    types: [uint8, uint16, int32, float32]
    witness: [124548, 69404, 132591, 6528]
    run:
      k: [448.2, 419.9, 433.4, 426.3]
      k * (size ^ 2) * block_rows(X) * block_columns(X): [3.31, 3.31, 3.18, 3.204]
      k * (size ^ 2) * block_rows(X): [27.19, 23.15, 23.47, 23.02]
      k * (size - 1) * (block_rows(X) + block_columns(X)): [5.601, 5.686, 6.607, 5.812]
      k * block_rows(X) * block_columns(X): [3.304, 3.283, 3.431, 3.275]
      vote * size: [47.84, 41.24, 40.63, 47.41]
      k * (size ^ 2) * block_rows(X) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [4.005, 1.341, 5.436, 6.706]
      vote * (size ^ 2) * block_rows(X) * block_columns(X): [0.3466, 0.3429, 0.3512, 0.4019]
      vote * block_rows(X) * size: [15.46, 12.41, 14.8, 9.541]
      (block_rows(X) + block_columns(X)): [6.041, 7.251, 4.792, 5.59]
      vote * (size ^ 2) * block_rows(X) * max(block_columns(X) % 4, (N % block_columns(X)) % 4): [1.056, 2.397, 1.376, 0.6705]
      k * block_rows(X): [2.096, 15.1, 5.927, 16]
      vote * (size ^ 2) * (size ^ 2) * block_rows(X): [0.01737, 0.008596, 0.01962, 0.002152]
      k * log2(P) * (size ^ 2): [0.6147, 1.342, 0.8111, 0.6928]
      1: [8.076, 177.2, 187.1, 153.4]
