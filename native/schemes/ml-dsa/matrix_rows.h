// The products BY_ROWS and BY_ENTRIES of matrix.h. A signer with the RAM sets MATRIX to KEPT and calls keep_matrix.
// PACKED keeps it in three quarters of that, for ML-DSA-87 by rows.

#include "sampling.h"

#define SAMPLED 0
#define KEPT 1
#define PACKED 2

#define BATCH K

// Four neighbouring coefficients, in the halves that a row product multiplies.
struct packed_four {
  uint16_t low[4];
  uint8_t high[4];
};

struct product {
  const uint8_t* rho;
  polynomial vector[L];
#if MATRIX == KEPT
  polynomial matrix[K][L];
#elif MATRIX == PACKED
  struct packed_four matrix[K][N / 4][L];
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
#elif MATRIX == PACKED
NOT_INLINE void pack_entry(struct packed_four row[restrict N / 4][L], unsigned column, const int32_t* a) {
  for (unsigned i = 0; i != N / 4; i++, a += 4) {
    UNROLLED(j, 4, row[i][column].low[j] = a[j]; row[i][column].high[j] = a[j] >> 16);
  }
}

// The vector's room is not in use yet.
INLINE void keep_matrix(struct product* product, const uint8_t rho[SEED_BYTES]) {
  for (unsigned i = 0; i != K; i++) {
    for (unsigned j = 0; j != L; j++) {
      ml_dsa_sample_entry(product->vector[0], rho, i, j);
      pack_entry(product->matrix[i], j, product->vector[0]);
    }
  }
}
#else
INLINE const polynomial* entry(struct product* product, unsigned i, unsigned j) {
  polynomial* place = &product->entries[PRODUCT == BY_ROWS ? j : 0];
  ml_dsa_sample_entry(*place, product->rho, i, j);
  return place;
}
#endif

#if MATRIX == PACKED
void dilithium5_packed_row_product(polynomial c, const struct packed_four* row, const polynomial* vector);

INLINE void take_row(polynomial row, struct product* product, unsigned i) {
  REGION(basemul, dilithium5_packed_row_product(row, product->matrix[i][0], product->vector));
}
#elif PRODUCT == BY_ROWS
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
