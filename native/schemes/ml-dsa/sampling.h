// Polynomials from seeds (FIPS 204, section 7.3). The time spent here, hashing included, is the region `sample`.

#ifndef TWIDDLE_ML_DSA_SAMPLING_H
#define TWIDDLE_ML_DSA_SAMPLING_H

#include "parameters.h"

// An entry of the matrix A, already transformed, with coefficients from 0 to q - 1. rho must be public.
void ml_dsa_sample_entry(polynomial a, const uint8_t rho[SEED_BYTES], uint8_t row, uint8_t column);

// In the AVR's tuned variant, adds that entry's product with v to the sums, and never stores the entry.
void ml_dsa_add_entry_product(triple sums[N], const polynomial v, const uint8_t rho[SEED_BYTES], uint8_t row,
                              uint8_t column);

// Polynomial `index` of s1 and s2 together.
void ml_dsa_sample_secret(polynomial s, const uint8_t seed[DIGEST_BYTES], uint8_t index);

// A polynomial of the mask y.
void ml_dsa_sample_mask(polynomial y, const uint8_t seed[DIGEST_BYTES], uint16_t nonce);

// The challenge c, of which tau coefficients are 1 or -1. Its hash must be public.
void ml_dsa_sample_challenge(polynomial c, const uint8_t hash[CHALLENGE_BYTES]);

#endif
