format: 1
name: Fourier-Transform
aliases: [FFT-1D]
summary: The discrete Fourier transform along the last axis, of any length, as numpy.fft.fft.

parameters:
  - {name: X, direction: in, types: [uint8, uint16, int32, float32, complex64], shape: any}
  - {name: Y, direction: out, type: complex64, shape: X}
let:
  N: last(X)
  # A length with no prime factor above 7 is transformed as it is. Within one PE, any other is
  # padded to the next length from 2N - 1 on that is 4, 5, 6 or 7 times a power of two.
  smooth_lengths: 2^24 * 3^10 * 5^7 * 7^5  # Exact in double precision.
  smooth: smooth_lengths % N == 0
  padded: if(smooth, N, ceil((2 * N - 1) / 2^floor(log2(N) - 1)) * 2^floor(log2(N) - 1))
  vectors: count(X) / N
  transforms: vectors * if(smooth, 1, 2)
requires:
  - {that: axes(X) >= 1, message: "X must be an array, not a single number"}

alternatives:
  - network: cube
    mode: simd
    code: spread.c
    layouts: {X: columns, Y: columns}
    when: axes(X) <= 2
    pes: N / 8
    scratch: &spread >-
      1088 + if(N % P == 0 and smooth_lengths % (N / P) == 0,
                26 * N / P, 34 * 2^ceil(log2(ceil((2 * N - 1) / P))))
    time: >-
      1100 * k + 460 * c * transforms * log2(P) + 29 * c * (log2(P) + 7) *
      if(smooth and N % P == 0, vectors * N / P, (2 * vectors + 1) * 2^ceil(log2(ceil(2 * N / P))))
  - network: mesh
    mode: simd
    code: spread.c
    layouts: {X: columns, Y: columns}
    when: axes(X) <= 2
    pes: N / 16
    scratch: *spread
    time: >-
      1500 * k + 510 * c * transforms * sqrt(P) + 52 * c * (sqrt(P) + 3) *
      if(smooth and N % P == 0, vectors * N / P, (2 * vectors + 1) * 2^ceil(log2(ceil(2 * N / P))))
  - network: ring
    mode: simd
    code: rows.c
    layouts: {X: rows, Y: rows}
    pes: rows(X)
    scratch: &whole 64 + if(smooth, 10 * N + 8 * N * (type(X) != complex64), 34 * padded + 8 * N)
    time: >-
      900 * k + 15 * k * padded * if(smooth, 1, 6) +
      8 * k * (padded * log2(padded) + 15) * transforms * block_rows(X) / rows(X)

batch:
  network: ring
  mode: simd
  code: rows.c
  pes: calls
  scratch: *whole
  time: >-
    900 * k + 15 * k * padded * if(smooth, 1, 6) +
    8 * k * (padded * log2(padded) + 15) * transforms * ceil(calls / P)
