format: 1
name: Hyper-Pyramid
summary: >-
  As Image-Pyramid, on the hierarchy of CPs. Each level CP builds the pyramid over a band of X in a
  partition of its own, and the upper CP halves their tops as often as is left to do.

parameters:
  - {name: X, direction: in, types: [uint8, uint16, int32, float32], shape: [M, N]}
  - {name: level, direction: in, scalar: integer}
  - {name: Y, direction: out, type: type(X), shape: [ceil(M / 2 ^ level), ceil(N / 2 ^ level)]}
options:
  - {name: bands, default: 4, summary: The most bands into which X is cut.}
let:
  lower: min(level, floor(log2(max(M / max(bands, 1), 1))))
  band_rows: 2 ^ lower * ceil(M / max(bands, 1) / 2 ^ lower)
  band_count: ceil(M / band_rows)
requires:
  - {that: level >= 0 and level <= 30, message: level must be from 0 to 30}
  - {that: bands >= 1, message: bands must be at least 1}

alternatives:
  - mode: high-level
    code: direct.c
    starts:
      - name: band
        primitive: Image-Pyramid
        arguments:
          X: {type: type(X), shape: ["min(band_rows, M)", N]}
          level: lower
      - name: last_band
        primitive: Image-Pyramid
        arguments:
          X: {type: type(X), shape: [M - (band_count - 1) * band_rows, N]}
          level: lower
    pes: M * N / 256
    scratch: (level > lower) * bytes(X) * ceil(M / 2 ^ lower) * ceil(N / 2 ^ lower)
    time: >-
      ceil(band_count / box_levels) * band + (1800 + 100 * P / box_levels) * min(band_count, box_levels)
      + (level > lower) * 16 * M * N / 4 ^ lower + 1000 * (level - lower)
