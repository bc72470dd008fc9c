// The products BY_COLUMNS and BY_PACKED_COLUMNS of matrix.h.
// A signer defines LENT_BYTES, and lends that much room, in which packed sums are kept as far as they fit.
// With STREAMED, an entry is multiplied into packed sums while it is sampled.

#include "sampling.h"

#if PRODUCT == BY_PACKED_COLUMNS
typedef triple sum;

INLINE void add_product(sum sums[N], polynomial a, const polynomial v) {
  REGION(basemul, dilithium_pointwise(a, a, v));
  ml_dsa_add_to_sums(sums, a);
}

INLINE void take_sums(polynomial row, const sum sums[N]) { ml_dsa_take_sums(row, sums); }
#else
typedef int32_t sum;

INLINE void add_product(sum sums[N], polynomial a, const polynomial v) {
  REGION(basemul, dilithium_pointwise_accumulate(sums, a, v));
}

INLINE void take_sums(polynomial row, const sum sums[N]) {
  memcpy(row, sums, sizeof(polynomial));
  dilithium_reduce(row);
}
#endif

#if PRODUCT == BY_PACKED_COLUMNS && defined(LENT_BYTES)
#define LENT_ROWS (LENT_BYTES / (3 * N))
#else
#define LENT_ROWS 0
#endif

// Beside the keys or the signature of ML-DSA-87, 16 KB has no room for eight sums. Half of them at a time costs only
// the vector's transforms again.
#if PRODUCT == BY_PACKED_COLUMNS && LEVEL == 87 && LENT_ROWS == 0
#define BATCH (K / 2)
#else
#define BATCH K
#endif

struct product {
  const uint8_t* rho;
  uint8_t first_row;
  sum* lent;
  sum own[BATCH - LENT_ROWS][N];
};

INLINE sum* sums_of(struct product* product, int row) {
  return row < LENT_ROWS ? product->lent + row * N : product->own[row - LENT_ROWS - product->first_row];
}

INLINE void start_product(struct product* product, const uint8_t rho[SEED_BYTES], unsigned first_row) {
  product->rho = rho;
  product->first_row = first_row;
  if (LENT_ROWS != 0) memset(product->lent, 0, sizeof(sum[N]) * LENT_ROWS);
  memset(product->own, 0, sizeof product->own);
}

INLINE void add_column(struct product* product, unsigned j, polynomial v, polynomial scratch) {
  REGION(forward, dilithium_ntt(v));
  for (uint8_t i = product->first_row; i != product->first_row + BATCH; i++) {
#ifdef STREAMED
    (void)scratch;
    ml_dsa_add_entry_product(sums_of(product, i), v, product->rho, i, j);
#else
    ml_dsa_sample_entry(scratch, product->rho, i, j);
    add_product(sums_of(product, i), scratch, v);
#endif
  }
}

INLINE void take_row(polynomial row, struct product* product, unsigned i) { take_sums(row, sums_of(product, i)); }
