@ Dilithium's modulus, 2^23 - 2^13 + 1, and the number of coefficients.
.equ Q, 8380417
.equ N, 256
