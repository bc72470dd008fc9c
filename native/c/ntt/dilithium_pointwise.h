// Dilithium's pointwise products, given `product(a, b)` of two coefficients within TRANSFORMED, which is itself within
// MULTIPLIED. c may be a or b.

IN(dilithium_pointwise, a, i32[N], 1, WITHIN(-TRANSFORMED, TRANSFORMED) SECRET);
IN(dilithium_pointwise, b, i32[N], 2, WITHIN(-TRANSFORMED, TRANSFORMED) SECRET);
OUT(dilithium_pointwise, c, i32[N], 0, WITHIN(-MULTIPLIED, MULTIPLIED));
void dilithium_pointwise(int32_t c[N], const int32_t a[N], const int32_t b[N]) {
  BEGIN(basemul);
  for (const int32_t* end = c + N; c != end;) *c++ = product(*a++, *b++);
  END(basemul);
}

IN(dilithium_pointwise_accumulate, c, i32[N], 0, WITHIN(-27 * Q, 27 * Q) SECRET);
IN(dilithium_pointwise_accumulate, a, i32[N], 1, WITHIN(-TRANSFORMED, TRANSFORMED) SECRET);
IN(dilithium_pointwise_accumulate, b, i32[N], 2, WITHIN(-TRANSFORMED, TRANSFORMED) SECRET);
OUT(dilithium_pointwise_accumulate, c, i32[N], 0, WITHIN(-27 * Q - MULTIPLIED, 27 * Q + MULTIPLIED));
void dilithium_pointwise_accumulate(int32_t c[N], const int32_t a[N], const int32_t b[N]) {
  BEGIN(basemul);
  for (const int32_t* end = c + N; c != end;) *c++ += product(*a++, *b++);
  END(basemul);
}
