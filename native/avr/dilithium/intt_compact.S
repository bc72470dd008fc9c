; void dilithium_intt(int32_t a[256]);
;
; intt_tuned.S at a quarter of the size. The last two layers and the twist read their factors from a table.

.include "tuned.inc"
.include "tuned/from_table.inc"
.include "tuned/intt_compact_twiddles.inc"

begin_function dilithium_intt
;: in  a: i32[256] = [r25:r24] within -(Q-1) .. Q-1 secret
;: out a: i32[256] = [r25:r24] within -INVERSE_BOUND .. INVERSE_BOUND
dilithium_intt:
    enter_tuned
    .include "tuned/intt_compact_passes.inc"
    pass_from_table intt_twiddles, first_span=64, second_span=128, step=1, second_layer=twisted_butterfly
    leave_transform
.size dilithium_intt, . - dilithium_intt
