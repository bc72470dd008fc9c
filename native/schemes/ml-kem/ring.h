// What ML-KEM asks of its kernels. With ASYMMETRIC, the base product is that of the Plantard kernels.
//
// A base product may leave any constant factor that the inverse transform cancels, because every sum of products is
// transformed back. The kernels must take and give these ranges:
//
//   kyber_ntt        takes 4096 in size, and gives at most 9q
//   base products    take that and 12 bits, and add up four terms to something that the inverse takes
//   kyber_intt       gives at most q

#ifndef TWIDDLE_ML_KEM_RING_H
#define TWIDDLE_ML_KEM_RING_H

#include <stdbool.h>

#include "../../c/annotations.h"
#include "parameters.h"

void kyber_ntt(int16_t a[N]);
void kyber_intt(int16_t a[N]);

// A transformed polynomial that is multiplied by several others, with what those products have in common.
typedef struct {
  WORD_ALIGNED int16_t coefficients[N];
#ifdef ASYMMETRIC
  int16_t twisted[N / 2];
#endif
} operand;

#ifdef ASYMMETRIC

void kyber_precompute(int16_t b_twisted[N / 2], const int16_t b[N]);
void kyber_asymmetric(int16_t c[N], const int16_t a[N], const int16_t b[N], const int16_t b_twisted[N / 2]);
void kyber_accumulate(int16_t c[N], const int16_t a[N], const int16_t b[N], const int16_t b_twisted[N / 2]);

INLINE void precompute(operand* b) { REGION(precompute, kyber_precompute(b->twisted, b->coefficients)); }

NOT_INLINE void add_product(int16_t sum[N], const int16_t a[N], const operand* b, bool is_first) {
  if (is_first) {
    REGION(basemul, kyber_asymmetric(sum, a, b->coefficients, b->twisted));
  } else {
    REGION(basemul, kyber_accumulate(sum, a, b->coefficients, b->twisted));
  }
}

#else

void kyber_basemul(int16_t c[N], const int16_t a[N], const int16_t b[N]);
void kyber_basemul_accumulate(int16_t c[N], const int16_t a[N], const int16_t b[N]);

INLINE void precompute(operand* b) { (void)b; }

NOT_INLINE void add_product(int16_t sum[N], const int16_t a[N], const operand* b, bool is_first) {
  if (is_first) {
    REGION(basemul, kyber_basemul(sum, a, b->coefficients));
  } else {
    REGION(basemul, kyber_basemul_accumulate(sum, a, b->coefficients));
  }
}

#endif

INLINE void transform(int16_t a[N]) { REGION(forward, kyber_ntt(a)); }
INLINE void transform_back(int16_t a[N]) { REGION(inverse, kyber_intt(a)); }

INLINE void make_operand(operand* b) {
  transform(b->coefficients);
  precompute(b);
}

#endif
