@ Hom-M and Hom-V of hks24: the two ways into the Nussbaumer product. Constant time.
@
@ void nussbaumer_hom_m(int32_t matrices[1568], const int32_t a[256]);
@ void nussbaumer_hom_v(int32_t vectors[896], const int32_t a[256]);
@ void nussbaumer_hom_m_16bit(int32_t matrices[1568], const int16_t a[256]);
@ void nussbaumer_hom_v_16bit(int32_t vectors[896], const int16_t a[256]);
@
@ Both fold a into rows and transform them. Hom-M then expands each row into seven Toeplitz matrices, and Hom-V
@ evaluates it into seven vectors. Hom-M costs about twice as much, so it goes to the operand that is used again.
@
@ Both maps are linear modulo 2^32, so any coefficients will do.

.syntax unified
.thumb
.include "layers.inc"
.include "toom.inc"

.macro forward_group fetch=load
    rotated_group \fetch
    upper_layer forward_butterfly
    lower_layer forward_butterfly
    aligned_group store
.endm

.macro expand_row
    .irp diagonal, -3, -2, -1, 0, 1, 2, 3
    expand \diagonal
    .endr
.endm

.include "forward.inc"
