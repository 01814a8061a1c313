# What the arrays of a program are made of, as the host and the kernels both name it.
# generate.py explains the notation.
languages: [c]

enums:
  element:
    doc: The type of an array's elements. They are little-endian and have no padding.
    prefix: ELEMENT
    values:
      UINT8: One byte, as in most pictures.
      UINT16: Two bytes, as in deep pictures.
      INT32: Every other integer that a file can hold.
      INT64: Only for results, such as sums. No file is read as this.
      FLOAT32: IEEE 754 single precision.
      COMPLEX64: Two of those, the real part first.
