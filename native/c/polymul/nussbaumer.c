// Nussbaumer's product: a polynomial is a cubic in x, whose coefficients live modulo y^64 + 1 with y = x^4.
//
// Two cubics multiply without wrapping modulo x^8 - 1, and y^16 is an eighth root of unity. So a transform of three
// layers needs no multiplication. Each layer costs a bit, and 16 bits have no room for a fourth.

#include <string.h>

#include "polymul.h"

#define ROWS 8

typedef uint16_t row[QUARTER];

// Block j of a layer has the factor y^SHIFTS[j].
static const uint8_t SHIFTS[ROWS / 2] FLASH = {0, QUARTER / 2, QUARTER / 4, 3 * QUARTER / 4};

// to <- from * y^shift, for a shift from 0 to 64.
NOT_INLINE void rotate(row to, const row from, uint8_t shift) {
  memcpy(to + shift, from, (QUARTER - shift) * sizeof *from);
  for (from += QUARTER - shift; shift > 0; shift--) *to++ = -*from++;
}

// (sum, difference) <- (left + right, left - right). Outputs may lie on inputs.
NOT_INLINE void add_and_subtract(row sum, row difference, const row left, const row right) {
  for (uint8_t count = QUARTER; count > 0; count--) {
    const uint16_t x = *left++, y = *right++;
    *sum++ = x + y;
    *difference++ = x - y;
  }
}

NOT_INLINE void transform(row rows[ROWS], const uint16_t a[N]) {
  // The upper four rows start as zero, so the first layer only copies.
  for (uint8_t i = 0; i < ROWS / 2; i++) {
    for (uint8_t j = 0; j < QUARTER; j++) rows[i][j] = a[4 * j + i];
  }
  memcpy(rows + ROWS / 2, rows, ROWS / 2 * sizeof(row));
  for (uint8_t span = ROWS / 4; span >= 1; span /= 2) {
    for (uint8_t block = 0, top = 0; top < ROWS; block++, top += span) {
      for (const uint8_t end = top + span; top < end; top++) {
        row product;
        rotate(product, rows[top + span], FROM_FLASH(SHIFTS[block]));
        add_and_subtract(rows[top], rows[top + span], rows[top], product);
      }
    }
  }
}

// Gives eight times the coefficients of x^0 to x^7. Dividing by y^s is multiplying by -y^(64 - s).
NOT_INLINE void transform_back(row rows[ROWS]) {
  for (uint8_t span = 1; span < ROWS; span *= 2) {
    for (uint8_t block = 0, top = 0; top < ROWS; block++, top += span) {
      for (const uint8_t end = top + span; top < end; top++) {
        row difference;
        add_and_subtract(rows[top], difference, rows[top + span], rows[top]);
        rotate(rows[top + span], difference, QUARTER - FROM_FLASH(SHIFTS[block]));
      }
    }
  }
}

// x^4 is y, so row i + 4 joins row i one place later.
NOT_INLINE void inverse_add(uint16_t c[N], row rows[ROWS]) {
  transform_back(rows);
  for (uint8_t i = 0; i < ROWS / 2; i++) {
    row upper;
    rotate(upper, rows[i + ROWS / 2], 1);
    for (uint8_t j = 0; j < QUARTER; j++) c[4 * j + i] += (uint16_t)(rows[i][j] + upper[j]) / ROWS;
  }
}

void polymul_multiply_add(uint16_t c[N], const uint16_t a[N], const uint16_t b[N]) {
  row left[ROWS], right[ROWS];
  REGION(forward_reused, transform(right, b));
  REGION(forward, transform(left, a));
  for (uint8_t i = 0; i < ROWS; i++) REGION(basemul, karatsuba_negacyclic(left[i], left[i], right[i], QUARTER));
  REGION(inverse, inverse_add(c, left));
}
