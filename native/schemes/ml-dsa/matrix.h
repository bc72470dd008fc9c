// The matrix A times a vector, in the transformed domain. PRODUCT chooses how, and so the memory that a variant needs:
//
//   BY_ROWS            keeps the transformed vector, and sums each row's products in one kernel (hks24, section 5.3).
//   BY_ENTRIES         keeps it too, and adds up a row's products one by one (Greconici, Kannwischer and Sprenkels).
//   BY_COLUMNS         keeps only the sums, and samples each entry as it is used (Bos, Renes and Sprenkels).
//   BY_PACKED_COLUMNS  keeps them at three bytes a coefficient.
//
// Each defines `struct product`, BATCH and the same three steps. For each batch of rows:
//
//   start_product(product, rho, first_row)  rho must be public, and stay in place.
//   add_column(product, j, v, scratch)      for each polynomial of the vector. A product by columns overwrites it.
//   take_row(row, product, i)               for each row of the batch. The result is smaller than q in size.

#ifndef TWIDDLE_ML_DSA_MATRIX_H
#define TWIDDLE_ML_DSA_MATRIX_H

#define BY_ROWS 1
#define BY_ENTRIES 2
#define BY_COLUMNS 3
#define BY_PACKED_COLUMNS 4

#define KEEPS_VECTOR (PRODUCT == BY_ROWS || PRODUCT == BY_ENTRIES)
// A signer's lows (rounding.h) take the place of its sums.
#define LOW_BYTES (PRODUCT == BY_PACKED_COLUMNS ? 3 : 4)

#if KEEPS_VECTOR
#include "matrix_rows.h"
#else
#include "matrix_columns.h"
#endif

#endif
