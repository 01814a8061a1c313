# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'gradient.c'
    types: [uint8, uint16, int32, float32]
    witness: [75092, 251688, 806288, 36500]
    run:
      k: [1243, 766.8, 632.6, 1030]
      k * block_rows(X) * block_columns(X): [34.49, 49.73, 165, 47.21]
      k * block_rows(X) * block_columns(X) * (columns(X) % block_columns(X) > 0): [4.19, 22.61, 6.12, 10.48]
      vote * block_rows(X): [31.39, 29.98, 70.22, 34.23]
      vote * block_rows(X) * max(columns(X) % block_columns(X) % 4 - block_columns(X) % 4, 0): [40.27, 12.95, 62.14, 44.68]
  - network: cube
    code: 'gradient.c'
    types: [uint8, uint16, int32, float32]
    witness: [166836, 30935, 300568, 301244]
    run:
      k: [1000, 1018, 639.2, 1050]
      k * block_rows(X) * block_columns(X): [36.05, 47.81, 161.8, 48.47]
      k * block_rows(X) * block_columns(X) * (columns(X) % block_columns(X) > 0): [10.31, 11.9, 8.749, 9.056]
      vote * block_rows(X): [23.97, 34.71, 108.1, 27.13]
  - network: ring
    code: 'gradient.c'
    types: [uint8, uint16, int32, float32]
    witness: [231148, 133808, 210023, 40082]
    run:
      k: [814.3, 685.8, 783.9, 612.6]
      k * block_rows(X) * N: [32.97, 46.83, 151, 46.45]
      k * N: [9.643, 9.68, 11.61, 11.15]
      vote * block_rows(X): [21.34, 21.55, 26.52, 27]
      N: [29.67, 29.01, 17, 20.7]
      vote * block_rows(X) * block_columns(X): [0.368, 0.1829, 7.223, 0.1608]
      k * block_rows(X) * (block_columns(X) % 4): [29.71, 28.51, 11.89, 21.66]
      vote: [30.34, 77.63, 57, 138.4]
