@ What stands above and below a function. Each has a section of its own, so that the linker can drop it.

.macro begin_local_function symbol
.section .text.\symbol, "ax", %progbits
.balign 4
.type \symbol, %function
.endm

.macro begin_function symbol
begin_local_function \symbol
.global \symbol
.endm

@ The constants of `ldr rd, =value` follow the function.
.macro end_function symbol
.size \symbol, . - \symbol
.ltorg
.endm
