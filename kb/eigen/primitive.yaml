format: 1
name: Eigen
summary: >-
  The eigenvalues of a symmetric matrix, ascending, and its eigenvectors in columns, in float32.
composite: eigen.ban
