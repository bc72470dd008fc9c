// Products with the challenge by Nussbaumer's method and Toom-4, on Arm (hks24, section 3.2.2). It keeps 24 bits, and
// ct0 is within 60 * 2^12.

#include "../polynomial.h"

// 32 rows at 7 points, each a Toeplitz matrix of 7 diagonals or a vector of 4 coefficients.
struct nussbaumer_challenge {
  int32_t matrices[32 * 7 * 7];
};

struct nussbaumer_factor {
  int32_t vectors[32 * 7 * 4];
};

void nussbaumer_hom_m(struct nussbaumer_challenge* matrices, const polynomial a);
void nussbaumer_hom_v(struct nussbaumer_factor* vectors, const polynomial a);
void nussbaumer_bihom(struct nussbaumer_factor* products, const struct nussbaumer_challenge* matrices,
                      const struct nussbaumer_factor* vectors);
void nussbaumer_hom_i(polynomial c, const struct nussbaumer_factor* products);

static inline void nussbaumer_prepare_challenge(struct nussbaumer_challenge* challenge, const polynomial c) {
  REGION(forward, nussbaumer_hom_m(challenge, c));
}

static inline void nussbaumer_prepare_factor(struct nussbaumer_factor* factor, const polynomial a) {
  REGION(forward, nussbaumer_hom_v(factor, a));
}

static inline void nussbaumer_multiply(polynomial product, const struct nussbaumer_challenge* challenge,
                                       const struct nussbaumer_factor* factor) {
  struct nussbaumer_factor products;
  REGION(basemul, nussbaumer_bihom(&products, challenge, factor));
  REGION(inverse, nussbaumer_hom_i(product, &products));
}
