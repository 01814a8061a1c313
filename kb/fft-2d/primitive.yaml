format: 1
name: FFT-2D
summary: The two-dimensional discrete Fourier transform of a matrix, as numpy.fft.fft2.
composite: fft-2d.ban
