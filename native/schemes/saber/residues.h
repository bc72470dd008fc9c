// The stages of a product modulo 3329 * 7681. The Cortex-M3 has them in assembly, and residues.c makes them for the
// AVR.

#ifndef TWIDDLE_SABER_RESIDUES_H
#define TWIDDLE_SABER_RESIDUES_H

#include "../fields.h"

typedef struct {
  WORD_ALIGNED int16_t mod_3329[N];
  int16_t mod_7681[N];
} residues;

// Reads the low 13 bits of each coefficient as a signed number.
void ntt3329x7681_forward(residues* transformed, const uint16_t a[N]);
void ntt3329x7681_multiply(residues* c, const residues* a, const residues* b);
void ntt3329x7681_accumulate(residues* c, const residues* a, const residues* b);
void ntt3329x7681_inverse(residues* a);
void ntt3329x7681_crt_low(uint16_t c[N], const residues* a);

#endif
