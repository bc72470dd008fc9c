@ What stands above and below every function of this folder.

.macro begin_function symbol
.section .text.\symbol, "ax", %progbits
.balign 4
.global \symbol
.type \symbol, %function
.endm

.macro end_function symbol
.size \symbol, . - \symbol
.ltorg
.endm
