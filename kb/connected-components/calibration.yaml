# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: true
alternatives:
  - network: mesh
    code: 'components.c'
    types: [uint8, uint16, int32, float32]
    witness: [319064, 547262, 1578384, 475544]
    run:
      k * block_rows(X) * block_columns(X): [117.6, 105.7, 99.59, 103]
      P: [942.1, 473.9, 405.3, 552.2]
      k * log2(P): [3053, 2482, 3199, 2563]
      vote * connectivity: [301.8, 614.9, 816.2, 1172]
      k * P * block_rows(X) * block_columns(X): [0.7105, 1.767, 1.335, 1.307]
      k * block_columns(X) * (grid_rows(X) > 1): [215.1, 235.8, 144.7, 134.1]
      k * (connectivity != 4) * (grid_columns(X) > 1): [1.766e+04, 3.746e+04, 2.526e+04, 1.143e+04]
  - network: ring
    code: 'components.c'
    types: [uint8, uint16, int32, float32]
    witness: [818424, 882124, 1176160, 3000954]
    run:
      k: [4805, 1792, 0, 3843]
      k * block_rows(X) * block_columns(X): [104.5, 98.92, 100.8, 96.71]
      k * log2(P) * block_columns(X): [102.5, 104, 95.34, 115.9]
      P: [225.1, 199.3, 147.2, 201.4]
      k * log2(P) * connectivity: [234, 396.3, 465.6, 333.1]
      k * log2(P) * block_columns(X) * (connectivity != 4): [116.5, 132.5, 115.1, 149.5]
      vote * log2(P) * block_columns(X): [26.11, 25.46, 30.03, 28.47]
      k * log2(P) * (connectivity == 4): [1171, 1383, 1588, 1245]
      vote * block_rows(X): [87.92, 97.8, 100.8, 86.61]
