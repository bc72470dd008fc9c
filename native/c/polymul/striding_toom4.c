// Striding Toom-4: a polynomial is a cubic in x, whose coefficients live modulo y^64 + 1 with y = x^4.

#include "toom4.h"

NOT_INLINE void evaluate(uint16_t values[POINTS][QUARTER], const uint16_t a[N]) {
  for (uint8_t column = 0; column < QUARTER; column++) evaluate_column(&values[0][column], QUARTER, a + 4 * column, 1);
}

// Each column's top three coefficients overlap the next column's. The last three pass x^256, which is -1.
NOT_INLINE void interpolate_add(uint16_t c[N], uint16_t values[POINTS][QUARTER]) {
  uint16_t sextic[POINTS] = {0};
  uint16_t* next = c;
  for (uint8_t column = 0; column < QUARTER; column++, next += 4) {
    const uint16_t c4 = sextic[4], c5 = sextic[5], c6 = sextic[6];
    interpolate_column(sextic, &values[0][column], QUARTER);
    next[0] += sextic[0] + c4;
    next[1] += sextic[1] + c5;
    next[2] += sextic[2] + c6;
    next[3] += sextic[3];
  }
  c[0] -= sextic[4];
  c[1] -= sextic[5];
  c[2] -= sextic[6];
}

void polymul_multiply_add(uint16_t c[N], const uint16_t a[N], const uint16_t b[N]) {
  uint16_t left[POINTS][QUARTER], right[POINTS][QUARTER];
  REGION(forward_reused, evaluate(right, b));
  REGION(forward, evaluate(left, a));
  for (uint8_t point = 0; point < POINTS; point++) {
    REGION(basemul, karatsuba_negacyclic(left[point], left[point], right[point], QUARTER));
  }
  REGION(inverse, interpolate_add(c, left));
}
