// A method whose ring has a transform, a base product and a centring inverse, all on 16-bit coefficients.

#ifndef TWIDDLE_ML_DSA_NARROW_H
#define TWIDDLE_ML_DSA_NARROW_H

#include "../polynomial.h"

// Aligned, since the Arm kernels move two coefficients at a time.
typedef int16_t narrow_polynomial[N] __attribute__((aligned(__alignof__(int32_t))));

#define NARROW_METHOD(ring)                                                                             \
  void ring##_ntt(narrow_polynomial a);                                                                 \
  void ring##_basemul(narrow_polynomial c, const narrow_polynomial a, const narrow_polynomial b);       \
  void ring##_intt(narrow_polynomial a);                                                                \
  struct ring##_challenge {                                                                             \
    narrow_polynomial transformed;                                                                      \
  };                                                                                                    \
  struct ring##_factor {                                                                                \
    narrow_polynomial transformed;                                                                      \
  };                                                                                                    \
  static inline void ring##_prepare_challenge(struct ring##_challenge* challenge, const polynomial c) { \
    ml_dsa_narrow(challenge->transformed, c);                                                           \
    REGION(forward, ring##_ntt(challenge->transformed));                                                \
  }                                                                                                     \
  static inline void ring##_prepare_factor(struct ring##_factor* factor, const polynomial a) {          \
    ml_dsa_narrow(factor->transformed, a);                                                              \
    REGION(forward, ring##_ntt(factor->transformed));                                                   \
  }                                                                                                     \
  static inline void ring##_multiply(polynomial product, const struct ring##_challenge* challenge,      \
                                     const struct ring##_factor* factor) {                              \
    int16_t* residues = upper_half(product);                                                            \
    REGION(basemul, ring##_basemul(residues, challenge->transformed, factor->transformed));             \
    REGION(inverse, ring##_intt(residues));                                                             \
    ml_dsa_widen(product);                                                                              \
  }

#endif
