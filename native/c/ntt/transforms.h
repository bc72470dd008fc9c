// The loops of an NTT and its inverse, in place, for any modulus and any method of multiplication.
//
// Include it after the types `coefficient` and `factor`, and these:
//   multiply(a, w)  a coefficient congruent to a * w
//   load(entry)     the factor at an entry of TWIDDLES
//   TWIDDLES        in flash: the factors in the order of use, from entry 1 on
//   ONE             the factor 1, which only reduces
//   FINAL_FACTOR    undoes the inverse's doublings
//   LAYERS
//   REDUCED_SPANS   the inverse reduces its sums in the layers whose spans are bits of this

#include "../annotations.h"
#include "../portable.h"

#define N 256
#define SHORTEST_SPAN (N >> LAYERS)

// Cooley-Tukey: (top, bottom) <- (top + w*bottom, top - w*bottom).
INLINE void forward(coefficient a[N]) {
  const factor* next = &TWIDDLES[1];
  for (unsigned span = N / 2; span >= SHORTEST_SPAN; span /= 2) {
    BEGIN(pass);
    for (coefficient* top = a; top != a + N; top += span) {
      const factor w = load(next++);
      coefficient* bottom = top + span;
      for (uint8_t left = span; left > 0; left--, top++, bottom++) {
        const coefficient product = multiply(*bottom, w);
        *bottom = *top - product;
        *top += product;
      }
    }
    END(pass);
  }
}

// Gentleman-Sande: (top, bottom) <- (top + bottom, w*(bottom - top)). Read backwards, a layer's factors are minus
// their own inverses, so both directions share one table.
INLINE void inverse(coefficient a[N]) {
  const factor* next = &TWIDDLES[1 << LAYERS];
  for (unsigned span = SHORTEST_SPAN; span <= N / 2; span *= 2) {
    BEGIN(pass);
    for (coefficient* top = a; top != a + N; top += span) {
      const factor w = load(--next);
      coefficient* bottom = top + span;
      for (uint8_t left = span; left > 0; left--, top++, bottom++) {
        const coefficient sum = *top + *bottom;
        const coefficient difference = *bottom - *top;
        *top = span & REDUCED_SPANS ? multiply(sum, ONE) : sum;
        *bottom = multiply(difference, w);
      }
    }
    END(pass);
  }
  BEGIN(scale);
  for (coefficient* each = a; each != a + N; each++) *each = multiply(*each, FINAL_FACTOR);
  END(scale);
}
