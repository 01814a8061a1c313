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
  # For the time only: the radix of the first pass, and the number of slow passes of radix 3.
  radix: if(padded % 2, 1, if(padded % 4, 2, if(padded % 16 == 8 or padded % 64 == 32, 8, 4)))
  threes: (padded % 3 == 0) + (padded % 9 == 0) + (padded % 27 == 0)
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
      900 * k +
      400 * k * if(smooth and N % P == 0, vectors, 2 * vectors + 1) *
      log2(P) +
      25 * c * if(smooth and N % P == 0, vectors, 2 * vectors + 1) *
      if(smooth and N % P == 0, N / P, 2^ceil(log2(ceil((2 * N - 1) / P)))) *
      (log2(P) + 7)
  - network: mesh
    mode: simd
    code: spread.c
    layouts: {X: columns, Y: columns}
    when: axes(X) <= 2
    pes: N / 16
    scratch: *spread
    time: >-
      900 * k +
      400 * k * if(smooth and N % P == 0, vectors, 2 * vectors + 1) *
      (2^floor(log2(P) / 2) + P / 2^floor(log2(P) / 2) - 1) +
      30 * c * if(smooth and N % P == 0, vectors, 2 * vectors + 1) *
      if(smooth and N % P == 0, N / P, 2^ceil(log2(ceil((2 * N - 1) / P)))) *
      ((2^floor(log2(P) / 2) + P / 2^floor(log2(P) / 2) - 1) + 5)
  - network: ring
    mode: simd
    code: rows.c
    layouts: {X: rows, Y: rows}
    pes: rows(X)
    scratch: &whole 64 + if(smooth, 10 * N + 8 * N * (type(X) != complex64), 34 * padded + 8 * N)
    time: >-
      800 * k + 15 * k * padded * if(smooth, 1, 6) +
      6 * k * transforms * (block_rows(X) / rows(X)) * padded * log2(padded / radix) +
      3 * k * transforms * (block_rows(X) / rows(X)) * padded * threes +
      10 * k * transforms * (block_rows(X) / rows(X)) * padded +
      10 * k * transforms * (block_rows(X) / rows(X)) * (padded / radix) +
      10 * k * vectors * (block_rows(X) / rows(X)) * if(smooth, 0, padded) +
      40 * k * transforms * (block_rows(X) / rows(X)) * (log2(padded / radix) + 2)

batch:
  network: ring
  mode: simd
  code: rows.c
  pes: calls
  scratch: *whole
  time: >-
    800 * k + 15 * k * padded * if(smooth, 1, 6) +
    6 * k * transforms * ceil(calls / P) * padded * log2(padded / radix) +
    3 * k * transforms * ceil(calls / P) * padded * threes +
    10 * k * transforms * ceil(calls / P) * padded +
    10 * k * transforms * ceil(calls / P) * (padded / radix) +
    10 * k * vectors * ceil(calls / P) * if(smooth, 0, padded) +
    40 * k * transforms * ceil(calls / P) * (log2(padded / radix) + 2)
