// Brings a polynomial close to zero modulo Dilithium's q, as a sum of products must be before an inverse NTT.

#include "../annotations.h"

#define Q 8380417
#define N 256

#include "dilithium_residues.h"

IN(dilithium_reduce, a, i32[N], 0, WITHIN(-255 * Q, 255 * Q) SECRET);
OUT(dilithium_reduce, a, i32[N], 0, WITHIN(-3 * Q / 4, 3 * Q / 4));
void dilithium_reduce(int32_t a[N]) {
  BEGIN(reduce);
  for (int32_t* each = a; each != a + N; each++) *each = centred(*each);
  END(reduce);
}
