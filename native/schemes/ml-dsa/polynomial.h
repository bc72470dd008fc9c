// Polynomials modulo q and x^256 + 1, the kernels that multiply them, and what all levels of ML-DSA share.

#ifndef TWIDDLE_ML_DSA_POLYNOMIAL_H
#define TWIDDLE_ML_DSA_POLYNOMIAL_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "../../c/annotations.h"
#include "../fields.h"

#define Q 8380417
// Of tr, mu, and the seeds of the secrets and masks.
#define DIGEST_BYTES 64

#include "../../c/ntt/dilithium_residues.h"

// A variant may link its own function in place of one that is defined with this.
#define REPLACEABLE __attribute__((weak))

typedef int32_t polynomial[N];

// The kernels. Whatever factor a product carries, the inverse that is linked with it cancels. The transforms take
// coefficients smaller than q in size, and dilithium_reduce brings any that the others return within 3q/4.
void dilithium_ntt(polynomial a);
void dilithium_intt(polynomial a);
void dilithium_pointwise(polynomial c, const polynomial a, const polynomial b);
void dilithium_pointwise_accumulate(polynomial c, const polynomial a, const polynomial b);
void dilithium_reduce(polynomial a);

// From 0 to q - 1, for what an inverse transform returned plus less than q/4. A tuned variant's returns at most 3q/4.
INLINE uint32_t canonical_after_inverse(int32_t x) {
#ifdef TUNED
  return x + (Q & (x >> 31));
#else
  return canonical(x);
#endif
}

// a <- a + b.
void ml_dsa_add(polynomial a, const polynomial b);

// Whether any coefficient is `bound` or more in size. The answer is as secret as they are.
uint8_t ml_dsa_reaches(const polynomial a, int32_t bound);

// For the transforms that work on 16 bits. Their result goes in the upper half of a polynomial, and is widened there.
void ml_dsa_narrow(int16_t narrow[N], const polynomial a);
void ml_dsa_widen(polynomial a);
INLINE int16_t* upper_half(polynomial a) { return (int16_t*)(a + N / 2); }

// A number below 2^24, in three bytes.
typedef struct {
  uint16_t low;
  uint8_t high;
} __attribute__((packed, may_alias)) triple;

INLINE uint32_t load_triple(const triple* from) { return (uint32_t)from->high << 16 | from->low; }

INLINE void store_triple(triple* to, uint32_t value) {
  to->low = value;
  to->high = value >> 16;
}

// Sums modulo q that take three bytes a coefficient. They start as zeros, and are taken smaller than q in size.
void ml_dsa_add_to_sums(triple sums[N], const polynomial a);
void ml_dsa_take_sums(polynomial a, const triple sums[N]);

// The top bit of a word. Given a plain shift, avr-gcc tests the bit and skips.
INLINE uint8_t top_bit(uint32_t word) {
#ifdef __AVR__
  return opaque_8(word >> 24) >> 7;
#else
  return word >> 31;
#endif
}

// Negative exactly if x lies outside least..most, for numbers within 2^30.
INLINE int32_t margin(int32_t x, int32_t least, int32_t most) { return (x - least) | (most - x); }

#endif
