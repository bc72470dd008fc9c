// The product BY_COLUMNS of matrix.h. A signer defines LENT_ROWS, and lends the room for that many of the sums.

#include "sampling.h"

#ifdef LENT_ROWS
#define BATCH K
#else
#define LENT_ROWS 0
// Beside the keys or the signature of ML-DSA-87, 16 KB has no room for eight sums. Half of them at a time costs only
// the vector's transforms again.
#if defined(__AVR__) && LEVEL == 87
#define BATCH (K / 2)
#else
#define BATCH K
#endif
#endif

typedef triple sums[N];

struct product {
  const uint8_t* rho;
  uint8_t first_row;
  sums* lent;
  sums own[BATCH - LENT_ROWS];
};

INLINE triple* sums_of(struct product* product, int row) {
  return row < LENT_ROWS ? product->lent[row] : product->own[row - LENT_ROWS - product->first_row];
}

INLINE void start_product(struct product* product, const uint8_t rho[SEED_BYTES], unsigned first_row) {
  product->rho = rho;
  product->first_row = first_row;
  if (LENT_ROWS != 0) memset(product->lent, 0, LENT_ROWS * sizeof(sums));
  memset(product->own, 0, sizeof product->own);
}

INLINE void add_column(struct product* product, unsigned j, polynomial v, polynomial scratch) {
  REGION(forward, dilithium_ntt(v));
  for (uint8_t i = product->first_row; i != product->first_row + BATCH; i++) {
    ml_dsa_sample_entry(scratch, product->rho, i, j);
    REGION(basemul, dilithium_pointwise(scratch, scratch, v));
    ml_dsa_add_to_sums(sums_of(product, i), scratch);
  }
}

INLINE void take_row(polynomial row, struct product* product, unsigned i) {
  ml_dsa_take_sums(row, sums_of(product, i));
}
