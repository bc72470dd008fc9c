// Products with the challenge by the Fermat number transform modulo 257 (hks24). It tells apart all that is within
// 128, which cs1 and cs2 are in ML-DSA-44 and ML-DSA-87.

#include "narrow.h"
#include "words.h"

#ifdef __AVR__
NARROW_METHOD(fnt257)
#else
// The Cortex-M3's kernels keep a coefficient in a word.
void fnt257_ntt(polynomial a);
void fnt257_basemul(polynomial c, const polynomial a, const polynomial b);
void fnt257_intt(polynomial a);

WORD_METHOD(fnt257, fnt257_ntt, fnt257_basemul, fnt257_intt, needs_no_reduction)
#endif
