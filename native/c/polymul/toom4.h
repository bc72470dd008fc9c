// Toom-4 on one column: a cubic's values at seven points, and a sextic from its values. Values lie in seven rows.

#include "polymul.h"
#include "tables/toom4.h"

enum { AT_0, AT_1, AT_MINUS_1, AT_2, AT_MINUS_2, AT_HALF, AT_INFINITY, POINTS };

// The cubic's coefficients are `step` apart, and the rows `width`. The value at 1/2 is taken eight times.
INLINE void evaluate_column(uint16_t* values, unsigned width, const uint16_t* a, unsigned step) {
  const uint16_t a0 = a[0], a1 = a[step], a2 = a[2 * step], a3 = a[3 * step];
  const uint16_t even_1 = a0 + a2, odd_1 = a1 + a3;
  const uint16_t even_2 = a0 + 4 * a2, odd_2 = 2 * (a1 + 4 * a3);
  values[AT_0 * width] = a0;
  values[AT_1 * width] = even_1 + odd_1;
  values[AT_MINUS_1 * width] = even_1 - odd_1;
  values[AT_2 * width] = even_2 + odd_2;
  values[AT_MINUS_2 * width] = even_2 - odd_2;
  values[AT_HALF * width] = 2 * (2 * (2 * a0 + a1) + a2) + a3;
  values[AT_INFINITY * width] = a3;
}

// An exact division, which loses as many bits at the top.
INLINE uint16_t halve(uint16_t value, uint8_t times) { return value >> times; }

// Odd divisors have inverses modulo 2^16. The comments count the bits that are still right.
INLINE void interpolate_column(uint16_t c[POINTS], const uint16_t* values, unsigned width) {
  const uint16_t at_1 = values[AT_1 * width], at_2 = values[AT_2 * width];
  c[0] = values[AT_0 * width];
  c[6] = values[AT_INFINITY * width];

  const uint16_t odd_1 = halve(at_1 - values[AT_MINUS_1 * width], 1);     // c1 + c3 + c5: 15
  const uint16_t odd_2 = halve(at_2 - values[AT_MINUS_2 * width], 2);     // c1 + 4*c3 + 16*c5: 14
  const uint16_t even_1 = at_1 - odd_1 - c[0] - c[6];                     // c2 + c4: 15
  const uint16_t even_2 = halve(at_2 - 2 * odd_2 - c[0] - 64 * c[6], 2);  // c2 + 4*c4: 13
  c[4] = low_product(even_2 - even_1, INVERSE_OF_3);
  c[2] = even_1 - c[4];

  // The factors of c2 and c4 push their lost bits up.
  const uint16_t even_half = 4 * (4 * (4 * c[0] + c[2]) + c[4]) + c[6];
  const uint16_t odd_half = halve(values[AT_HALF * width] - even_half, 1);  // 16*c1 + 4*c3 + c5: 14
  c[3] = low_product(17 * odd_1 - odd_2 - odd_half, INVERSE_OF_9);
  c[5] = low_product(odd_2 - odd_1 - 3 * c[3], INVERSE_OF_15);
  c[1] = odd_1 - c[3] - c[5];
}
