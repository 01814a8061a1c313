# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'mirror.c'
    types: [uint8, uint16, int32, int64, float32, complex64]
    witness: [15104, 51332, 59656, 67116, 12884, 66716]
    run:
      k: [249.1, 235.3, 221.9, 238.5, 228.2, 234.1]
      k * block_columns(X): [50.57, 51.96, 50.33, 50.22, 50.13, 50.24]
      k * block_columns(X) * floor(block_rows(X) / 4): [22.09, 23.45, 20.88, 35.73, 20.97, 35.83]
      k * block_columns(X) * floor(block_rows(X) / 4) * (((block_rows(X) % 4) + (block_columns(Y) % 4)) > 0): [19.36, 19.11, 3.053, 3.302, 3.047, 3.242]
      k * block_columns(X) * max(block_rows(X) % 4, (M % block_rows(X)) % 4): [12.97, 12.5, 8.797, 11.64, 8.503, 11.36]
      vote * ceil(block_columns(X) / 64): [45.35, 43.44, 42.08, 36.31, 36.31, 40.87]
      k * ceil(block_columns(X) / 64) * floor(block_rows(X) / 4) * (((block_rows(X) % 4) + (block_columns(Y) % 4)) > 0): [60.31, 71.65, 61.71, 63.26, 62.73, 64.72]
      vote * block_columns(X) * floor(block_rows(X) / 4) * (((block_rows(X) % 4) + (block_columns(Y) % 4)) > 0): [2.824, 1.926, 0, 0, 0, 0]
      vote * block_columns(X) * floor(block_rows(X) / 4): [2.499, 3.661, 5.081, 9.102, 5.042, 9.054]
      vote * block_columns(X) * max(block_rows(X) % 4, (M % block_rows(X)) % 4): [2.199, 2.357, 2.135, 3.184, 2.26, 3.289]
      ceil(block_columns(X) / 64): [336.1, 333.4, 330.9, 357.3, 364, 332.4]
      k * block_rows(X) * ceil(block_columns(X) / 64): [6.153, 7.083, 6.477, 7.136, 6.176, 7.098]
      k * max(block_rows(X) % 4, (M % block_rows(X)) % 4): [25.03, 27.41, 23.01, 21.95, 23.36, 24.65]
  - network: cube
    code: 'exchange.c'
    types: [uint8, uint16, int32, int64, float32, complex64]
    witness: [1069448, 251065, 30404, 86546, 121768, 73591]
    run:
      k: [199.4, 216.3, 151.8, 125.1, 154.1, 166]
      k * P * block_rows(Y) * floor(block_rows(X) / 4): [19.31, 24.37, 15.27, 28.07, 20.32, 29.8]
      k * P * block_rows(Y) * floor(block_rows(X) / 4) * (((block_rows(X) * bytes(X)) % 4) > 0): [10.5, 14.38, 0, 0, 0, 0]
      k * P * block_rows(Y) * max(block_rows(X) % 4, (M % block_rows(X)) % 4): [12.66, 15.29, 5.562, 2.315, 6.569, 2.347]
      k * block_rows(Y) * max(block_rows(X) % 4, (M % block_rows(X)) % 4) * min(P, 2 ^ ceil(log2(max(M / block_rows(X), N / block_rows(Y))))): [2.68, 2.583, 8.983, 15.15, 9.465, 13.76]
      vote * P * block_rows(Y) * max(block_rows(X) % 4, (M % block_rows(X)) % 4): [3.447, 3.146, 2.957, 3.816, 2.567, 3.878]
      k * block_rows(Y) * floor(block_rows(X) / 4): [27.2, 33.17, 20.14, 37.24, 10.25, 23.94]
      vote: [85.57, 63.88, 64.2, 64.72, 80.6, 66.73]
      k * log2(P) * block_rows(Y) * max(block_rows(X) % 4, (M % block_rows(X)) % 4): [7.776, 8.691, 12.02, 10.18, 8.187, 19.84]
      vote * block_columns(Y): [0.5997, 0.3974, 0.7425, 1.255, 0.3139, 0.5491]
      vote * P * block_rows(Y) * floor(block_rows(X) / 4): [5.514, 6.528, 5.753, 8.213, 5.703, 9.643]
      k * block_rows(X) * block_columns(X): [2.639, 1.752, 3.123, 2.525, 2.835, 2.163]
  - network: ring
    code: 'circulate.c'
    types: [uint8, uint16, int32, int64, float32, complex64]
    witness: [653022, 270024, 94098, 294316, 387404, 886980]
    run:
      k: [417, 103.5, 330.6, 354.1, 318.8, 290]
      k * P: [67.57, 62.92, 51.41, 54.86, 61.77, 64.15]
      k * P * block_rows(X) * floor(block_rows(Y) / 4): [15.15, 16.61, 16.63, 29.64, 16.98, 25.38]
      k * P * block_rows(X) * max(block_rows(Y) % 4, (N % block_rows(Y)) % 4): [10, 3.524, 9.457, 6.055, 6.85, 0.4986]
      k * block_rows(X) * (P - 1) * ceil((N * bytes(X)) / 4): [3.61, 3.734, 3.635, 3.727, 3.601, 3.663]
      vote * block_rows(X) * (P - 1) * ceil((N * bytes(X)) / 4): [1.384, 1.151, 1.257, 1.219, 1.296, 1.219]
      vote * P * block_rows(X): [6.569, 8.922, 5.823, 9.736, 5.849, 10.2]
      vote * P * (P > 1): [8.729, 14.47, 18.34, 13.56, 11.23, 12.44]
      k * P * log2(P) * block_rows(X): [1.672, 4.717, 4.772, 6.665, 6.121, 7.12]
      k * (P > 1) * block_rows(X) * max(block_rows(Y) % 4, (N % block_rows(Y)) % 4): [2.095, 54.33, 3.123, 0, 0, 0]
      vote * P * block_rows(X) * (block_columns(X) % 4): [1.797, 0.6402, 2.126, 0.3326, 0.7589, 1.744]
      k * (P > 1) * block_rows(X) * max(block_rows(Y) % 4, (N % block_rows(Y)) % 4) * ceil((N * bytes(X)) / 4): [0, 1.912, 0.5657, 0.2947, 0.3318, 1.253]
