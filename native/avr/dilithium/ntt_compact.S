; void dilithium_ntt(int32_t a[256]);
;
; ntt_tuned.S at a third of the size. The last two layers have three quarters of the twiddle factors, and here they
; read them from a table.

.include "tuned.inc"
.include "tuned/from_table.inc"
.include "tuned/ntt_compact_twiddles.inc"

begin_function dilithium_ntt
;: in  a: i32[256] = [r25:r24] within -(Q-1) .. Q-1 secret
;: out a: i32[256] = [r25:r24] within -FORWARD_BOUND .. FORWARD_BOUND
dilithium_ntt:
    enter_tuned
    .include "tuned/ntt_compact_passes.inc"
    pass_from_table ntt_twiddles, first_span=2, second_span=1, step=4, second_layer=last_butterfly
    leave_transform
.size dilithium_ntt, . - dilithium_ntt
