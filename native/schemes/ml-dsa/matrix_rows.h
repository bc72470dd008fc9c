// The products BY_ROWS and BY_ENTRIES of matrix.h. A signer with the RAM sets MATRIX to KEPT and calls keep_matrix.

#include "sampling.h"

#define SAMPLED 0
#define KEPT 1

#define BATCH K

struct product {
  const uint8_t* rho;
  polynomial vector[L];
#if MATRIX == KEPT
  polynomial matrix[K][L];
#else
  polynomial entries[PRODUCT == BY_ROWS ? L : 1];
#endif
};

INLINE void start_product(struct product* product, const uint8_t rho[SEED_BYTES], unsigned first_row) {
  (void)first_row;
  product->rho = rho;
}

INLINE void add_column(struct product* product, unsigned j, const polynomial v, polynomial scratch) {
  (void)scratch;
  memcpy(product->vector[j], v, sizeof(polynomial));
  REGION(forward, dilithium_ntt(product->vector[j]));
}

#if MATRIX == KEPT
INLINE void keep_matrix(struct product* product, const uint8_t rho[SEED_BYTES]) {
  for (unsigned i = 0; i != K; i++) {
    for (unsigned j = 0; j != L; j++) ml_dsa_sample_entry(product->matrix[i][j], rho, i, j);
  }
}

INLINE const polynomial* entry(struct product* product, unsigned i, unsigned j) { return &product->matrix[i][j]; }
#else
INLINE const polynomial* entry(struct product* product, unsigned i, unsigned j) {
  polynomial* place = &product->entries[PRODUCT == BY_ROWS ? j : 0];
  ml_dsa_sample_entry(*place, product->rho, i, j);
  return place;
}
#endif

#if PRODUCT == BY_ROWS
#if LEVEL == 44
#define ROW_PRODUCT dilithium2_row_product
#elif LEVEL == 65
#define ROW_PRODUCT dilithium3_row_product
#else
#define ROW_PRODUCT dilithium5_row_product
#endif

void ROW_PRODUCT(polynomial c, const polynomial* row, const polynomial* vector);

// A row's entries lie end to end.
INLINE void take_row(polynomial row, struct product* product, unsigned i) {
  const polynomial* entries = entry(product, i, 0);
  for (unsigned j = 1; j != L; j++) entry(product, i, j);
  REGION(basemul, ROW_PRODUCT(row, entries, product->vector));
}
#else
INLINE void take_row(polynomial row, struct product* product, unsigned i) {
  for (unsigned j = 0; j != L; j++) {
    const polynomial* a = entry(product, i, j);
    REGION(basemul, (j == 0 ? dilithium_pointwise : dilithium_pointwise_accumulate)(row, *a, product->vector[j]));
  }
  dilithium_reduce(row);
}
#endif
