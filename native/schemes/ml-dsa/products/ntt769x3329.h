// Products with the challenge by the NTTs modulo 769 and 3329, on Arm (haz24, section 4.2). Together they tell apart
// all that is within 1280000, and ct0 is within 60 * 2^12.

#include "ntt769.h"

#ifndef __AVR__
void kyber_ntt(narrow_polynomial a);
void kyber_precompute(int16_t b_twisted[N / 2], const narrow_polynomial b);
void kyber_asymmetric(narrow_polynomial c, const narrow_polynomial a, const narrow_polynomial b,
                      const int16_t b_twisted[N / 2]);
void kyber_intt(narrow_polynomial a);
void ntt769x3329_crt(polynomial u, const narrow_polynomial residues[2]);

struct ntt769x3329_challenge {
  struct ntt769_challenge modulo_769;
  narrow_polynomial transformed;
  int16_t twisted[N / 2];
};

struct ntt769x3329_factor {
  struct ntt769_factor modulo_769;
  narrow_polynomial transformed;
};

static inline void ntt769x3329_prepare_challenge(struct ntt769x3329_challenge* challenge, const polynomial c) {
  ntt769_prepare_challenge(&challenge->modulo_769, c);
  ml_dsa_narrow(challenge->transformed, c);
  REGION(forward, kyber_ntt(challenge->transformed));
  REGION(forward, kyber_precompute(challenge->twisted, challenge->transformed));
}

static inline void ntt769x3329_prepare_factor(struct ntt769x3329_factor* factor, const polynomial a) {
  ntt769_prepare_factor(&factor->modulo_769, a);
  ml_dsa_narrow(factor->transformed, a);
  REGION(forward, kyber_ntt(factor->transformed));
}

static inline void ntt769x3329_multiply(polynomial product, const struct ntt769x3329_challenge* challenge,
                                        const struct ntt769x3329_factor* factor) {
  narrow_polynomial residues[2];
  ntt769_residues(residues[0], &challenge->modulo_769, &factor->modulo_769);
  REGION(basemul, kyber_asymmetric(residues[1], factor->transformed, challenge->transformed, challenge->twisted));
  REGION(inverse, kyber_intt(residues[1]));
  REGION(inverse, ntt769x3329_crt(product, residues));
}
#endif
