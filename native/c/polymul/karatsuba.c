// The small products: two levels of Karatsuba, then the schoolbook.

#include "polymul.h"

#define SCHOOLBOOK_SIZE 16

// The sum of `count` products, with a walking up from its place and b down from just below its own.
INLINE uint16_t sum_of_products(const uint16_t* a, const uint16_t* b, uint8_t count) {
  uint16_t sum = 0;
  for (; count > 0; count--) sum += low_product(*a++, *--b);
  return sum;
}

// Coefficients k and 16 + k of a schoolbook product.
INLINE uint16_t low_coefficient(const uint16_t* a, const uint16_t* b, uint8_t k) {
  return sum_of_products(a, b + k + 1, k + 1);
}
INLINE uint16_t high_coefficient(const uint16_t* a, const uint16_t* b, uint8_t k) {
  return sum_of_products(a + k + 1, b + SCHOOLBOOK_SIZE, SCHOOLBOOK_SIZE - 1 - k);
}

// Splits each factor into its low and high half.
void karatsuba_full(uint16_t* c, const uint16_t* a, const uint16_t* b, uint8_t n) {
  if (n == SCHOOLBOOK_SIZE) {
    for (uint8_t k = 0; k < SCHOOLBOOK_SIZE; k++) {
      c[k] = low_coefficient(a, b, k);
      c[SCHOOLBOOK_SIZE + k] = high_coefficient(a, b, k);
    }
    return;
  }
  const uint8_t half = n / 2;
  uint16_t a_sum[half], b_sum[half], middle[n];
  for (uint8_t i = 0; i < half; i++) {
    a_sum[i] = a[i] + a[half + i];
    b_sum[i] = b[i] + b[half + i];
  }
  karatsuba_full(c, a, b, half);
  karatsuba_full(c + n, a + half, b + half, half);
  karatsuba_full(middle, a_sum, b_sum, half);
  for (uint8_t i = 0; i < n; i++) middle[i] -= c[i] + c[n + i];
  for (uint8_t i = 0; i < n; i++) c[half + i] += middle[i];
}

INLINE void split(uint16_t* even, uint16_t* odd, uint16_t* sum, const uint16_t* a, uint8_t half) {
  for (; half > 0; half--, a += 2) *sum++ = (*even++ = a[0]) + (*odd++ = a[1]);
}

// Splits each factor into even(z) + y*odd(z) with z = y^2, so that the three products wrap round as well.
void karatsuba_negacyclic(uint16_t* c, const uint16_t* a, const uint16_t* b, uint8_t n) {
  if (n == SCHOOLBOOK_SIZE) {
    for (uint8_t k = 0; k < SCHOOLBOOK_SIZE; k++) c[k] = low_coefficient(a, b, k) - high_coefficient(a, b, k);
    return;
  }
  enum { EVEN, ODD, SUM, PARTS };
  const uint8_t half = n / 2;
  uint16_t left[PARTS][half], right[PARTS][half], products[PARTS][half];
  split(left[EVEN], left[ODD], left[SUM], a, half);
  split(right[EVEN], right[ODD], right[SUM], b, half);
  for (uint8_t part = 0; part < PARTS; part++) karatsuba_negacyclic(products[part], left[part], right[part], half);

  // Multiplying by z delays the odd product by one place, and brings its last coefficient round, negated.
  uint16_t delayed = -products[ODD][half - 1];
  for (uint8_t i = 0; i < half; i++) {
    const uint16_t even = products[EVEN][i], odd = products[ODD][i];
    *c++ = even + delayed;
    *c++ = products[SUM][i] - even - odd;
    delayed = odd;
  }
}
