// Products with the challenge by the NTT modulo 769 (haz24, section 4.1). It tells apart all that is within 384, which
// cs1 and cs2 are at every level.

#ifndef TWIDDLE_ML_DSA_NTT769_H
#define TWIDDLE_ML_DSA_NTT769_H

#include "narrow.h"

#ifdef __AVR__
NARROW_METHOD(ntt769)
#else
// On Arm, half of the challenge's coefficients are multiplied by their twiddle factors once, for all its products.
void ntt769_ntt(narrow_polynomial a);
void ntt769_precompute(int16_t b_twisted[N / 2], const narrow_polynomial b);
void ntt769_asymmetric(narrow_polynomial c, const narrow_polynomial a, const narrow_polynomial b,
                       const int16_t b_twisted[N / 2]);
void ntt769_intt(narrow_polynomial a);

struct ntt769_challenge {
  narrow_polynomial transformed;
  int16_t twisted[N / 2];
};

struct ntt769_factor {
  narrow_polynomial transformed;
};

static inline void ntt769_prepare_challenge(struct ntt769_challenge* challenge, const polynomial c) {
  ml_dsa_narrow(challenge->transformed, c);
  REGION(forward, ntt769_ntt(challenge->transformed));
  REGION(forward, ntt769_precompute(challenge->twisted, challenge->transformed));
}

static inline void ntt769_prepare_factor(struct ntt769_factor* factor, const polynomial a) {
  ml_dsa_narrow(factor->transformed, a);
  REGION(forward, ntt769_ntt(factor->transformed));
}

static inline void ntt769_residues(narrow_polynomial residues, const struct ntt769_challenge* challenge,
                                   const struct ntt769_factor* factor) {
  REGION(basemul, ntt769_asymmetric(residues, factor->transformed, challenge->transformed, challenge->twisted));
  REGION(inverse, ntt769_intt(residues));
}

static inline void ntt769_multiply(polynomial product, const struct ntt769_challenge* challenge,
                                   const struct ntt769_factor* factor) {
  ntt769_residues(upper_half(product), challenge, factor);
  ml_dsa_widen(product);
}
#endif

#endif
