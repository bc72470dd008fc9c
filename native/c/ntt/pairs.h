// The product of two polynomials after seven layers. Include it after transforms.h and `multiply_pair`.

// The residues come in twos, modulo x^2 - w and x^2 + w, for each factor w of the last layer. c may be a or b.
INLINE void multiply_pairs(int16_t c[N], const int16_t a[N], const int16_t b[N]) {
  BEGIN(basemul);
  for (const factor* next = &TWIDDLES[N / 4]; next != &TWIDDLES[N / 2]; a += 4, b += 4, c += 4) {
    const factor w = load(next++);
    multiply_pair(c, a, b, multiply(a[1], w));
    multiply_pair(c + 2, a + 2, b + 2, -multiply(a[3], w));
  }
  END(basemul);
}
