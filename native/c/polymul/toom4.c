// Classical Toom-4, as in Saber's reference code: a polynomial is a cubic in y = x^64, whose coefficients are blocks.

#include "toom4.h"

// A row holds the values of both factors at one point, or their product.
#define WIDTH (2 * QUARTER)

NOT_INLINE void evaluate(uint16_t* values, const uint16_t a[N]) {
  for (uint8_t column = 0; column < QUARTER; column++) evaluate_column(values + column, WIDTH, a + column, QUARTER);
}

// c <- c + value * x^degree, for a degree below 512.
INLINE void add_term(uint16_t c[N], unsigned degree, uint16_t value) {
  if (degree < N) {
    c[degree] += value;
  } else {
    c[degree - N] -= value;
  }
}

// The products are twice as long as a block, so there are 127 columns.
NOT_INLINE void interpolate_add(uint16_t c[N], uint16_t values[POINTS][WIDTH]) {
  for (uint8_t column = 0; column < WIDTH - 1; column++) {
    uint16_t sextic[POINTS];
    interpolate_column(sextic, &values[0][column], WIDTH);
    c[column] += sextic[0] - sextic[4];
    c[column + QUARTER] += sextic[1] - sextic[5];
    c[column + 2 * QUARTER] += sextic[2] - sextic[6];
    add_term(c, column + 3 * QUARTER, sextic[3]);
  }
}

// Each product goes into the row before its factors.
void polymul_multiply_add(uint16_t c[N], const uint16_t a[N], const uint16_t b[N]) {
  uint16_t rows[1 + POINTS][WIDTH];
  REGION(forward_reused, evaluate(rows[1] + QUARTER, b));
  REGION(forward, evaluate(rows[1], a));
  for (uint8_t point = 0; point < POINTS; point++) {
    REGION(basemul, karatsuba_full(rows[point], rows[1 + point], rows[1 + point] + QUARTER, QUARTER));
  }
  REGION(inverse, interpolate_add(c, rows));
}
