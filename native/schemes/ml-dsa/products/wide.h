// Products with the challenge by ML-DSA's own NTT. They are within 60 * 2^12 < q/4, so the only residue within 3q/4
// is the product itself.

#include "../polynomial.h"

struct wide_challenge {
  polynomial transformed;
};

struct wide_factor {
  polynomial transformed;
};

// With one operand reduced, a pointwise product by Montgomery's method stays below q.
static inline void wide_prepare_challenge(struct wide_challenge* challenge, const polynomial c) {
  memcpy(challenge->transformed, c, sizeof(polynomial));
  REGION(forward, dilithium_ntt(challenge->transformed));
  dilithium_reduce(challenge->transformed);
}

static inline void wide_prepare_factor(struct wide_factor* factor, const polynomial a) {
  memcpy(factor->transformed, a, sizeof(polynomial));
  REGION(forward, dilithium_ntt(factor->transformed));
}

static inline void wide_multiply(polynomial product, const struct wide_challenge* challenge,
                                 const struct wide_factor* factor) {
  REGION(basemul, dilithium_pointwise(product, challenge->transformed, factor->transformed));
  REGION(inverse, dilithium_intt(product));
  dilithium_reduce(product);
}
