// Whole products, by whichever polymul_multiply_add is linked. As in hks24 Table 31, their terms share nothing.

#include <string.h>

#include "polymul.h"

// The inner product of the secret with each of `rows` vectors of length l.
static void inner_products(uint16_t* product, const uint16_t* operand, const uint16_t* secret, uint8_t rows,
                           uint8_t l) {
  for (; rows > 0; rows--, product += N) {
    memset(product, 0, N * sizeof *product);
    for (uint8_t column = 0; column < l; column++, operand += N) {
      polymul_multiply_add(product, operand, secret + column * N);
    }
  }
}

IN(polymul_multiply, a, u16[N], 1, SECRET);
IN(polymul_multiply, b, u16[N], 2, SECRET);
OUT(polymul_multiply, c, u16[N], 0);
void polymul_multiply(uint16_t c[N], const uint16_t a[N], const uint16_t b[N]) { inner_products(c, a, b, 1, 1); }

#define SABER_PRODUCT(name, operand, rows, l, eta)                               \
  IN(name, operand, u16[rows * l * N], 1);                                       \
  IN(name, secret, i16[l * N], 2, WITHIN(-eta, eta) SECRET);                     \
  OUT(name, product, u16[rows * N], 0);                                          \
  void name(uint16_t* product, const uint16_t* operand, const int16_t* secret) { \
    inner_products(product, operand, (const uint16_t*)secret, rows, l);          \
  }

SABER_PRODUCT(lightsaber_matrix_vector, matrix, 2, 2, 5)
SABER_PRODUCT(saber_matrix_vector, matrix, 3, 3, 4)
SABER_PRODUCT(firesaber_matrix_vector, matrix, 4, 4, 3)
SABER_PRODUCT(lightsaber_inner_product, vector, 1, 2, 5)
SABER_PRODUCT(saber_inner_product, vector, 1, 3, 4)
SABER_PRODUCT(firesaber_inner_product, vector, 1, 4, 3)
