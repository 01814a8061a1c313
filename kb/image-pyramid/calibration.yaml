# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'pyramid.c'
    types: [uint8, uint16, int32, float32]
    witness: [189188, 196600, 186576, 174736]
    run:
      k * block_rows(X) * block_columns(X): [7.571, 7.379, 12.15, 5.902]
      k * level: [1759, 1755, 1903, 1855]
      vote * block_rows(X): [24.61, 30.55, 36.32, 28.5]
      vote * block_rows(X) * (columns(X) % block_columns(X) > 0): [14.01, 28.42, 55.86, 51.61]
      block_columns(X): [36.82, 55.69, 83.58, 107.2]
      k * block_rows(Y): [295.5, 258.5, 143.8, 225.1]
      k * block_rows(X) * block_columns(X) * (columns(X) % block_columns(X) > 0): [3.316, 3.485, 2.035, 1.214]
  - network: ring
    code: 'pyramid.c'
    types: [uint8, uint16, int32, float32]
    witness: [129800, 168148, 157724, 106702]
    run:
      k * block_rows(X) * block_columns(X): [7.073, 7.525, 11.91, 4.467]
      k * level: [2089, 2107, 2073, 2014]
      block_columns(X): [51.94, 57.15, 66.13, 113.1]
      vote * block_rows(X): [23.63, 30.26, 53.67, 30.16]
