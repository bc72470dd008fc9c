// A method whose ring has a transform, a product and an inverse, all on 32-bit coefficients.

#ifndef TWIDDLE_ML_DSA_WORDS_H
#define TWIDDLE_ML_DSA_WORDS_H

#include "../polynomial.h"

// `reduce` is called on the transformed challenge, and on each product.
#define WORD_METHOD(name, ntt, basemul_of, intt, reduce)                                                \
  struct name##_challenge {                                                                             \
    polynomial transformed;                                                                             \
  };                                                                                                    \
  struct name##_factor {                                                                                \
    polynomial transformed;                                                                             \
  };                                                                                                    \
  static inline void name##_prepare_challenge(struct name##_challenge* challenge, const polynomial c) { \
    memcpy(challenge->transformed, c, sizeof(polynomial));                                              \
    REGION(forward, ntt(challenge->transformed));                                                       \
    reduce(challenge->transformed);                                                                     \
  }                                                                                                     \
  static inline void name##_prepare_factor(struct name##_factor* factor, const polynomial a) {          \
    memcpy(factor->transformed, a, sizeof(polynomial));                                                 \
    REGION(forward, ntt(factor->transformed));                                                          \
  }                                                                                                     \
  static inline void name##_multiply(polynomial product, const struct name##_challenge* challenge,      \
                                     const struct name##_factor* factor) {                              \
    REGION(basemul, basemul_of(product, challenge->transformed, factor->transformed));                  \
    REGION(inverse, intt(product));                                                                     \
    reduce(product);                                                                                    \
  }

INLINE void needs_no_reduction(const polynomial a) { (void)a; }

#endif
