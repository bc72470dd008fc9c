@ What the asymmetric base products of the Cortex-M3 and the Cortex-M4 share.

.include "../function.inc"
.include "both_steps.inc"

@ A sum of two products is at most 2 * 27000^2 = 1.458 * 10^9 in size, and an accumulated coefficient adds at
@ most 2^14 q. Both moduli's Plantard reductions take that, the nearest limit being -1.527 * 10^9.
.equ BASE_LIMIT, 27000

.macro asymmetric_contract accumulates
  .if \accumulates
@: in  c: i16[256] = [r0] within -16384 .. 16384 secret
  .endif
@: in  a: i16[256] = [r1] within -BASE_LIMIT .. BASE_LIMIT secret
@: in  b: i16[256] = [r2] within -BASE_LIMIT .. BASE_LIMIT secret
@: in  b_twisted: i16[128] = [r3] within -(Q-1)/2 .. (Q-1)/2 secret
@: out c: i16[256] = [r0] within -(Q-1)/2 .. (Q-1)/2
.endm

@ Both steps, for an operand that is used once.
.macro basemul symbol, precompute, asymmetric
begin_function \symbol
@: in  a: i16[256] = [r1] within -BASE_LIMIT .. BASE_LIMIT secret
@: in  b: i16[256] = [r2] within -BASE_LIMIT .. BASE_LIMIT secret
@: out c: i16[256] = [r0] within -(Q-1)/2 .. (Q-1)/2
\symbol:
    both_steps \precompute, \asymmetric
end_function \symbol
.endm
