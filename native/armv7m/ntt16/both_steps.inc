@ The body of a function(c, a, b) that multiplies by an operand which is used once, so that its twisted
@ coefficients are worked out on the stack and thrown away.
.macro both_steps precompute, asymmetric
    push  {r0-r2, lr}
    sub   sp, #256                                  @ b_twisted

    @: begin precompute
    mov   r0, sp
    mov   r1, r2
    bl    \precompute
    @: end precompute

    @: begin basemul
    add   r0, sp, #256
    ldm   r0, {r0-r2}
    mov   r3, sp
    bl    \asymmetric
    @: end basemul

    add   sp, #256 + 12
    pop   {pc}
.endm
