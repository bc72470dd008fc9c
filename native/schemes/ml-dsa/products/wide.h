// Products with the challenge by ML-DSA's own NTT. With the challenge reduced, a pointwise product stays within what
// the inverse takes. The result is within 60 * 2^12 < q/4, so its only residue within 3q/4 is itself.

#include "words.h"

WORD_METHOD(wide, dilithium_ntt, dilithium_pointwise, dilithium_intt, dilithium_reduce)
