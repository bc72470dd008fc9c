@ What the Montgomery transforms on the Cortex-M4 share. The multiplication is the one that leaks on the
@ Cortex-M3. Here a long product always takes one cycle, so it is constant-time and a butterfly takes five.

.include "butterfly_montgomery_vt.inc"
.include "m4_passes.inc"

.macro fetch_twiddles last
    vldm  twiddles!, {s0-s\last}                    @: let twiddles: u32 = twiddles
.endm

.macro use_twiddle n
    vmov  w0, s\n                                   @: let twiddle_montgomery: i32 = w0
.endm

@ Cooley-Tukey: (xi, xj) <- (xi + w*xj, xi - w*xj). Clobbers lo and k.
@ The registers that it takes by default are those that a pass of three layers has left.
.macro butterfly layer, i, j, w=w0, lo=r12, k=t
    @: begin butterfly layer=\layer index=(coefficients-a)/4+\i*STRIDE span=(\j-\i)*STRIDE
    @: let top: i32 = x\i
    @: let bottom: i32 = x\j
    @: let twiddle_montgomery: i32 = \w
    montgomery_vt x\j, \w, modulus, neg_qinv, \lo, \k
    add_and_subtract x\i, x\j
    @: end butterfly
.endm
