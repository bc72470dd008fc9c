// Sums of products of public polynomials with secret ones, modulo x^256 + 1 and 2^13. MULTIPLIER chooses the method.
// Only the low 13 bits of a coefficient matter, in and out. Each method has its own form of a secret and of a sum:
//
//   prepare_secret(&secret, &s)                 once for each polynomial of a secret
//   add_product(&sum, &a, &secret, is_first)    the first term needs no sum before it
//   finish_sum(&result, &sum)                   spoils the sum

#ifndef TWIDDLE_SABER_MULTIPLIER_H
#define TWIDDLE_SABER_MULTIPLIER_H

#include <stdbool.h>
#include <string.h>

#include "../../c/annotations.h"
#include "parameters.h"

#define NUSSBAUMER 1
#define NTT 2
#define TOOM 3

#if MULTIPLIER == NUSSBAUMER

// hks24, appendix B: the secret becomes Toeplitz matrices, and the public operand the vectors that they multiply.
typedef struct {
  int32_t matrices[1568];
} prepared_secret;

typedef struct {
  int32_t vectors[896];
} product_sum;

void nussbaumer_hom_m_16bit(prepared_secret* matrices, const polynomial* a);
void nussbaumer_hom_v_16bit(product_sum* vectors, const polynomial* a);
void nussbaumer_bihom(product_sum* products, const prepared_secret* matrices, const product_sum* vectors);
void nussbaumer_bihom_accumulate(product_sum* products, const prepared_secret* matrices, const product_sum* vectors);
void nussbaumer_hom_i_16bit(polynomial* c, const product_sum* products);

INLINE void prepare_secret(prepared_secret* secret, const polynomial* s) {
  REGION(forward_reused, nussbaumer_hom_m_16bit(secret, s));
}

NOT_INLINE void add_product(product_sum* sum, const polynomial* a, const prepared_secret* secret, bool is_first) {
  product_sum vectors;
  REGION(forward, nussbaumer_hom_v_16bit(&vectors, a));
  if (is_first) {
    REGION(basemul, nussbaumer_bihom(sum, secret, &vectors));
  } else {
    REGION(basemul, nussbaumer_bihom_accumulate(sum, secret, &vectors));
  }
}

INLINE void finish_sum(polynomial* result, product_sum* sum) { REGION(inverse, nussbaumer_hom_i_16bit(result, sum)); }

#elif MULTIPLIER == NTT

// The sums are found over the integers, from their residues modulo two primes. They are at most 12,582,912 in size
// if the secret is one that was drawn, and the two primes just cover that.
#include "residues.h"

typedef residues prepared_secret, product_sum;

INLINE void prepare_secret(prepared_secret* secret, const polynomial* s) {
  REGION(forward_reused, ntt3329x7681_forward(secret, s->coefficients));
}

NOT_INLINE void add_product(product_sum* sum, const polynomial* a, const prepared_secret* secret, bool is_first) {
  residues transformed;
  REGION(forward, ntt3329x7681_forward(&transformed, a->coefficients));
  if (is_first) {
    REGION(basemul, ntt3329x7681_multiply(sum, &transformed, secret));
  } else {
    REGION(basemul, ntt3329x7681_accumulate(sum, &transformed, secret));
  }
}

INLINE void finish_sum(polynomial* result, product_sum* sum) {
  REGION(inverse, ntt3329x7681_inverse(sum));
  REGION(crt, ntt3329x7681_crt_low(result->coefficients, sum));
}

#elif MULTIPLIER == TOOM

// As in hks24 Table 31, the terms share nothing. The kernel marks its own stages.
typedef polynomial prepared_secret, product_sum;

void polymul_multiply_add(polynomial* c, const polynomial* a, const polynomial* b);

INLINE void prepare_secret(prepared_secret* secret, const polynomial* s) { memcpy(secret, s, sizeof *s); }

NOT_INLINE void add_product(product_sum* sum, const polynomial* a, const prepared_secret* secret, bool is_first) {
  if (is_first) memset(sum, 0, sizeof *sum);
  polymul_multiply_add(sum, a, secret);
}

INLINE void finish_sum(polynomial* result, product_sum* sum) { memcpy(result, sum, sizeof *sum); }

#else
#error "MULTIPLIER must be NUSSBAUMER, NTT or TOOM"
#endif

#endif
