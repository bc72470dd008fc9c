// Joins the AVR's kernels for two primes into the stages of one product (hks24, appendix C.4.2).

#include "residues.h"

void kyber_ntt(int16_t a[N]);
void kyber_basemul(int16_t c[N], const int16_t a[N], const int16_t b[N]);
void kyber_basemul_accumulate(int16_t c[N], const int16_t a[N], const int16_t b[N]);
void kyber_intt(int16_t a[N]);

void ntt7681_ntt(int16_t a[N]);
void ntt7681_basemul(int16_t c[N], const int16_t a[N], const int16_t b[N]);
void ntt7681_basemul_accumulate(int16_t c[N], const int16_t a[N], const int16_t b[N]);
void ntt7681_intt(int16_t a[N]);

void ntt3329x7681_forward(residues* transformed, const uint16_t a[N]) {
  for (unsigned i = 0; i != N; i++) {
    transformed->mod_3329[i] = transformed->mod_7681[i] = (int16_t)low_bits(a[i] + 4096u, 13) - 4096;
  }
  kyber_ntt(transformed->mod_3329);
  ntt7681_ntt(transformed->mod_7681);
}

void ntt3329x7681_multiply(residues* c, const residues* a, const residues* b) {
  kyber_basemul(c->mod_3329, a->mod_3329, b->mod_3329);
  ntt7681_basemul(c->mod_7681, a->mod_7681, b->mod_7681);
}

void ntt3329x7681_accumulate(residues* c, const residues* a, const residues* b) {
  kyber_basemul_accumulate(c->mod_3329, a->mod_3329, b->mod_3329);
  ntt7681_basemul_accumulate(c->mod_7681, a->mod_7681, b->mod_7681);
}

void ntt3329x7681_inverse(residues* a) {
  kyber_intt(a->mod_3329);
  ntt7681_intt(a->mod_7681);
}
