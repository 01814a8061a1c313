# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: false
alternatives:
  - network: mesh
    code: 'pyramid.c'
    types: [uint8, uint16, int32, float32]
    witness: [173532, 158296, 184132, 160888]
    run:
      k * block_rows(X) * block_columns(X) * (1 - (1 / (4 ^ level))): [6.378, 5.857, 11.96, 5.62]
      k * block_rows(X) * (1 - (1 / (2 ^ level))): [33.3, 31.65, 34.84, 39.36]
      k * block_columns(X) * (grid_rows(X) > 1) * ((block_rows(X) % 4) > 0) * (level > 1): [18.59, 20.13, 30.36, 33.54]
      k * block_columns(X) * ceil(block_rows(X) / (2 ^ level)) * (1 / (2 ^ level)): [18.35, 14.65, 13.51, 18.94]
      k * ceil(block_rows(X) / (2 ^ level)): [173.8, 257, 191.1, 139.4]
      k * ceil(block_rows(X) / (2 ^ level)) * ((block_columns(X) % (2 ^ level)) > 0) * (grid_columns(X) > 1): [404.2, 364.1, 231.8, 208.6]
      k * level: [1467, 1543, 1525, 1499]
      vote * level: [148.9, 108.2, 157.3, 136.2]
      (block_rows(X) % 2): [3281, 4305, 1828, 2103]
      vote * block_rows(X) * block_columns(X): [0.4336, 0.662, 0.4759, 0.5407]
      k * block_rows(X) * (1 - (1 / (2 ^ level))) * (columns(X) % block_columns(X) > 0): [53.2, 49.34, 94.08, 45.18]
      k * level * (block_columns(X) % 4): [34.59, 57.96, 55.99, 75.7]
  - network: ring
    code: 'pyramid.c'
    types: [uint8, uint16, int32, float32]
    witness: [115499, 152528, 158110, 106424]
    run:
      k * block_rows(X) * block_columns(X): [6.668, 5.963, 11.45, 3.766]
      k * block_columns(X) * (block_rows(X) % 2): [24.06, 27.85, 39.38, 21.86]
      k * (P > 1) * block_columns(X) * ((block_rows(X) % 4) > 0) * (level > 1): [11.64, 10.15, 12.66, 9.191]
      k * ceil(block_rows(X) / (2 ^ level)): [280.7, 240.5, 139.8, 252.9]
      k * level: [1680, 1790, 1786, 1759]
      block_columns(X): [30.5, 32.21, 37.94, 50.16]
      vote * block_rows(X): [12.99, 15.9, 32.9, 13.13]
      k * ceil(block_rows(X) / (2 ^ level)) * block_rows(X) * block_columns(X): [0.01961, 0.2521, 0, 0.4576]
      vote * log2(P) * level: [17.03, 8.435, 8.995, 5.756]
      vote * log2(P) * level * block_rows(X) * block_columns(X): [0.00882, 0.01572, 0.01341, 0.02256]
      vote * ((block_rows(X) % 4) > 0) * level: [47.92, 39.97, 41.89, 68.89]
      k * (P > 1) * block_columns(X) * (level > 1) * (block_columns(X) % 4): [1.518, 2.931, 2.882, 3.268]
