// Products modulo x^256 + 1 and 2^13 in 16-bit arithmetic (hks24 Appendix C.4.1).

#ifndef TWIDDLE_POLYMUL_H
#define TWIDDLE_POLYMUL_H

#include "../annotations.h"
#include "../portable.h"

#define N 256
// Every method comes down to products of this many coefficients.
#define QUARTER (N / 4)

// c <- c + a*b. Each method defines it. All three divide by 8, so only the low 13 bits of c are right.
void polymul_multiply_add(uint16_t c[N], const uint16_t a[N], const uint16_t b[N]);

// c <- a*b modulo 2^16, with all its 2n - 1 coefficients and then a zero. n is 16, 32 or 64.
void karatsuba_full(uint16_t* c, const uint16_t* a, const uint16_t* b, uint8_t n);

// c <- a*b modulo y^n + 1 and 2^16. n is 16, 32 or 64. Above 16, c may be a or b.
void karatsuba_negacyclic(uint16_t* c, const uint16_t* a, const uint16_t* b, uint8_t n);

#endif
