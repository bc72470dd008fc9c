@ What the Fermat number transforms on the Cortex-M4 share. A multiply-accumulate takes one cycle here, so a
@ butterfly takes two, as long as its product may stay unreduced.

.include "butterflies.inc"

@ Cooley-Tukey: (xi, xj) <- (xi + w*xj, xi - w*xj). As |w| <= 128, it multiplies a size by at most 129.
.macro butterfly layer, i, j, w
    @: begin butterfly layer=\layer index=(coefficients-a)/4+\i*STRIDE span=(\j-\i)*STRIDE
    @: let top: i32 = x\i
    @: let bottom: i32 = x\j
    @: let twiddle: i32 = \w
    @: begin modmul
    mls   x\j, x\j, \w, x\i                         @: let bottom_out: i32 = x\j
    @: end modmul
    rsb   x\i, x\j, x\i, lsl #1                     @: let top_out: i32 = x\i
    @: end butterfly
.endm

@ r <- x*b (mod q), from -128 to 128, where b_plantard is B/q mod 2^32 for a B that is congruent to -b.
@
@ This is Plantard's method, as in arithmetic.inc: f = x*b_plantard has f*q = r * 2^32 + x*B. smmulr rounds
@ f*q/2^32 to nearest, which gives r itself as long as |x*B| < 2^31.
.macro centred_product r, x, b_plantard, q
    mul    \r, \x, \b_plantard                      @: let fraction: i32 = \r
    smmulr \r, \r, \q                               @: let result: i32 = \r within -(Q/2) .. Q/2
.endm

@ Centres the listed coefficients of the group. Here B is -1, so they may have any size below 2^31.
.macro centre indices:vararg
  .irp i, \indices
    @: begin reduce index=(coefficients-a)/4+\i*STRIDE
    centred_product x\i, x\i, neg_qinv, modulus
    @: end reduce
  .endr
.endm

.macro load_constants
    movw  modulus, #Q                               @: let q: i32 = modulus
    ldr.w neg_qinv, =NEG_Q_INVERSE                  @: let neg_q_inverse: i32 = neg_qinv
.endm
