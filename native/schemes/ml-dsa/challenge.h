// The challenge c times a polynomial with small coefficients. The product is small too, so any ring that holds it gives
// it exactly (haz24, section 4; hks24, section 3). SECRET_METHOD multiplies s1 and s2, and T0_METHOD multiplies t0.
//
// A method is a header in products/ that defines these, each after the method's name:
//
//   struct _challenge, struct _factor         c and the other polynomial, transformed
//   _prepare_challenge(challenge, c)
//   _prepare_factor(factor, a)
//   _multiply(product, challenge, factor)     the product over the integers

#ifndef TWIDDLE_ML_DSA_CHALLENGE_H
#define TWIDDLE_ML_DSA_CHALLENGE_H

#define JOIN(method, name) JOIN_AS_WRITTEN(method, name)
#define JOIN_AS_WRITTEN(method, name) method##_##name

#include "products/fnt257.h"
#include "products/ntt769.h"
#include "products/ntt769x3329.h"
#include "products/nussbaumer.h"
#include "products/sparse.h"
#include "products/wide.h"

#define FOR_SECRETS(name) JOIN(SECRET_METHOD, name)
#define FOR_T0(name) JOIN(T0_METHOD, name)

#endif
