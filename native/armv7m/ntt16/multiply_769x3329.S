@ A product modulo x^256 + 1 and 769 * 3329, through the two Plantard NTTs of haz24. Constant time.
@
@ void polymul_multiply(int32_t c[256], const int32_t a[256], const int32_t b[256]);

.syntax unified
.thumb
.include "products_plantard.inc"

plantard_multiply moduli=2, limit=LIMIT_769X3329
