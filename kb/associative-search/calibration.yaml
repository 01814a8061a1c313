# Measured by 'banyan kb calibrate'. Run that again rather than edit this.
format: 1
depends_on_data: true
alternatives:
  - network: mesh
    code: 'search.c'
    types: [uint8, uint16, int32, float32]
    witness: [22224, 4144, 26672, 23576]
    run:
      k: [130.9, 146.4, 117.5, 130.4]
      k * block_columns(X): [10.28, 10.26, 10.37, 9.112]
      1: [631.3, 579.1, 617.3, 546.6]
      vote * block_columns(X): [0.2429, 0.2488, 0.2343, 0.3077]
      vote * block_columns(X) * min(P, bound): [0.0003193, 0.001586, 0.001735, 0.001581]
