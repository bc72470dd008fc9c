// Products with the challenge by the Fermat number transform modulo 257 (hks24). It tells apart all that is within
// 128, which cs1 and cs2 are in ML-DSA-44 and ML-DSA-87.

#include "narrow.h"

#ifdef __AVR__
NARROW_METHOD(fnt257)
#else
// The Cortex-M3's kernels keep a coefficient in a word.
void fnt257_ntt(polynomial a);
void fnt257_basemul(polynomial c, const polynomial a, const polynomial b);
void fnt257_intt(polynomial a);

struct fnt257_challenge {
  polynomial transformed;
};

struct fnt257_factor {
  polynomial transformed;
};

static inline void fnt257_prepare_challenge(struct fnt257_challenge* challenge, const polynomial c) {
  memcpy(challenge->transformed, c, sizeof(polynomial));
  REGION(forward, fnt257_ntt(challenge->transformed));
}

static inline void fnt257_prepare_factor(struct fnt257_factor* factor, const polynomial a) {
  memcpy(factor->transformed, a, sizeof(polynomial));
  REGION(forward, fnt257_ntt(factor->transformed));
}

static inline void fnt257_multiply(polynomial product, const struct fnt257_challenge* challenge,
                                   const struct fnt257_factor* factor) {
  REGION(basemul, fnt257_basemul(product, challenge->transformed, factor->transformed));
  REGION(inverse, fnt257_intt(product));
}
#endif
