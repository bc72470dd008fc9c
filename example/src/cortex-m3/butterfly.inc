@ a <- a * w / 2^16 modulo q. It is within 3q/4, since |a * w| / 2^16 <= q/4 and |k * q| / 2^16 <= q/2.
.macro montgomery_mul a, w, k
    @: begin modmul
    mul   \a, \a, \w            @: let product: i32 = \a
    mul   \k, \a, q_inverse
    sxth  \k, \k                @: let quotient: i16 = \k
    mls   \a, \k, q, \a
    asr   \a, \a, #16           @: let result: i16 = \a within -3*Q/4 .. 3*Q/4
    @: end modmul
.endm

@ a <- a - round(5a / 2^16) * q. That takes |a| <= 3q/2 to below 3q/4.
.macro reduce a, k
    add   \k, \a, \a, lsl #2
    add   \k, \k, #1 << 15
    asr   \k, \k, #16
    mls   \a, \k, q, \a
.endm

@ A Cooley-Tukey butterfly on the coefficient at `at` and the one `span` bytes on. It moves `at` to the next.
.macro butterfly
    @: begin butterfly layer=layer index=(at-a)/2 span=span/2 modulus=Q
    @: let twiddle_montgomery: i16 = twiddle
    ldrsh top, [at]             @: let top: i16 = top
    ldrsh bottom, [at, span]    @: let bottom: i16 = bottom
    reduce top, scratch
    montgomery_mul bottom, twiddle, scratch
    sub   scratch, top, bottom  @: let bottom_out: i16 = scratch
    add   top, top, bottom      @: let top_out: i16 = top
    strh  scratch, [at, span]
    strh  top, [at], #2
    @: end butterfly
.endm
