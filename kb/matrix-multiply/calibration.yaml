# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'cannon.c'
    types: [uint8, uint16, int32, float32]
    witness: [120348, 1262754, 333836, 664608]
    run:
      k: [857.6, 582.7, 343.8, 905.8]
      k * block_rows(C) * block_columns(C) * K: [1.248, 0.9556, 1.302, 1.468]
      k * (((block_rows(C) + 2) * (block_columns(C) + 2)) + 50) * max(grid_rows(C), grid_columns(C) * if(8 % box_levels, box_levels / (2 - (box_levels % 2)), 1)): [4.865, 4.758, 5.361, 5.32]
      k * block_rows(A) * block_columns(A) * if(block_rows(A) % block_rows(C), 2, 1) * if((K % max(grid_rows(C), grid_columns(C))) and (grid_columns(A) > 1), 1.5, 1): [3.129, 2.249, 2.942, 5.639]
      k * block_rows(B) * block_columns(B): [18.56, 18.44, 20.09, 18.71]
      k * block_columns(A) * (block_rows(A) + 10) * (1 / K) * min(K, max(grid_rows(C), grid_columns(C) * if(8 % box_levels, box_levels / (2 - (box_levels % 2)), 1))): [17.02, 27.03, 36.56, 7.545]
      vote * K * (floor(block_rows(C) / 4) + (block_rows(C) % 4)) * (floor(block_columns(C) / 4) + (block_columns(C) % 4)): [4.749, 5.247, 4.131, 4.224]
      vote * max(grid_rows(C), grid_columns(C) * if(8 % box_levels, box_levels / (2 - (box_levels % 2)), 1)): [68.87, 67.25, 36.2, 66.22]
      k * block_rows(C) * K: [14.25, 15.51, 15.06, 10.8]
  - network: ring
    code: 'circulate.c'
    types: [uint8, uint16, int32, float32]
    witness: [84339, 70468, 196924, 121312]
    run:
      k: [312.2, 459.6, 480.1, 410.3]
      k * block_rows(A) * K: [9.494, 10.53, 12.07, 6.939]
      k * block_rows(A) * N * if(small, K, P * block_rows(B)): [1.216, 1.365, 1.41, 1.341]
      k * if(small, K, P * block_rows(B)) * (floor(block_rows(C) / 4) + (block_rows(C) % 4)) * (floor(N / 4) + (N % 4)): [7.824, 6.016, 6.591, 6.047]
      k * block_rows(A) * N * if(small, 1, P): [4.855, 6.392, 4.388, 5.483]
      k * P: [55.66, 38.5, 48.08, 47.44]
      k * block_rows(B) * N * (P - 1): [3.147, 3.803, 3.309, 3.628]
      vote * block_rows(B) * N * (P - 1): [1.692, 1.473, 1.613, 1.457]
      vote * block_rows(A) * block_columns(A): [3.128, 2.1, 1.739, 0.4518]
      k * block_rows(B) * N * (1 + (type(B) != float32)) * (1 + (type(B) != float32)): [4.284, 3.801, 3.439, 3.821]
      vote * P: [3.266, 14.93, 10.74, 9.955]
      k * log2(P) * block_rows(A) * if(small, 1, P): [6.978, 9.195, 0, 5.611]
      vote * (floor(N / 4) + (N % 4)) * block_rows(A) * block_columns(A): [0.26, 0.4265, 0.4932, 0.4805]
      vote: [179, 0, 61.31, 130.3]
      k * block_rows(A) * (block_columns(A) % 4): [46.36, 51.68, 13.66, 5.03]
      k * if(small, K, P * block_rows(B)) * (floor(N / 4) + (N % 4)) * if(small, 1, P): [0.04082, 0.01326, 0.1451, 0.07985]
      vote * block_rows(B) * (floor(N / 4) + (N % 4)) * block_rows(A) * block_columns(A): [0.005793, 0.008, 0.003057, 0.003963]
  - network: cube
    code: 'reduce.c'
    types: [uint8, uint16, int32, float32]
    witness: [36528, 244540, 110907, 524552]
    run:
      k: [419.9, 484.7, 734.6, 708.2]
      k * M * (((block_rows(B) * bytes(A)) % 4) > 0): [59.92, 73.72, 0, 0]
      k * M * block_rows(B): [10.52, 10.32, 10.13, 4.148]
      k * block_rows(B) * N * (1 + (type(B) != float32)): [4.925, 5.014, 4.989, 5.904]
      k * M * block_rows(B) * N: [1.582, 1.845, 1.572, 1.421]
      k * block_rows(B) * (floor(M / 4) + (M % 4)) * (floor(N / 4) + (N % 4)): [8.752, 7.199, 7.72, 10.11]
      k * log2(P) * M * N: [9.64, 8.975, 9.633, 9.348]
      vote * log2(P) * M * N: [1.23, 1.659, 1.515, 1.268]
      vote * block_rows(A) * block_columns(A): [3.27, 2.475, 2.839, 1.391]
      vote: [324.3, 226.2, 167.8, 106.3]
      vote * block_rows(C) * block_columns(C): [1.622, 0.3993, 0.5394, 2.094]
      vote * block_rows(B) * N * (1 + (type(B) != float32)): [0.8187, 1.242, 1.25, 0.3593]
      k * M: [6.903, 17.57, 8.984, 18.44]
      vote * block_rows(B) * N * (1 + (type(B) != float32)) * (block_columns(B) % 4): [0.2306, 1.229, 0.1176, 0.284]
