.syntax unified
.thumb
.text
.global kyber_ntt
.type kyber_ntt, %function
kyber_ntt:                          @ r0 already points at the polynomial
    ldr   r1, =my_twiddles
    b     my_ntt                    @ which returns straight to our caller
