@ Between Dilithium's 32-bit coefficients and the 16-bit ones of these transforms. Constant time.
@
@ void ntt16_narrow(int16_t b[256], const int32_t a[256]);
@ void ntt16_widen(int32_t b[256], const int16_t a[256]);

.syntax unified
.thumb
.include "../function.inc"

counter .req r12

begin_function ntt16_narrow
@: in  a: i32[256] = [r1] within -32768 .. 32767 secret
@: out b: i16[256] = [r0]
ntt16_narrow:
    push.w {r4-r9}
    mov   counter, #32                              @: let counter: u32 = counter
1:  ldm   r1!, {r2-r9}
  .irp i, 2, 3, 4, 5, 6, 7, 8, 9
    strh.w r\i, [r0, #2*(\i-2)]
  .endr
    add   r0, r0, #16
    subs  counter, counter, #1                      @: let counter: u32 = counter
    bne.w 1b
    pop   {r4-r9}
    bx    lr
end_function ntt16_narrow

begin_function ntt16_widen
@: in  a: i16[256] = [r1] secret
@: out b: i32[256] = [r0] within -32768 .. 32767
ntt16_widen:
    push.w {r4-r9}
    mov   counter, #32                              @: let counter: u32 = counter
1:
  .irp i, 2, 3, 4, 5, 6, 7, 8, 9
    ldrsh r\i, [r1, #2*(\i-2)]
  .endr
    add   r1, r1, #16
    stm   r0!, {r2-r9}
    subs  counter, counter, #1                      @: let counter: u32 = counter
    bne.w 1b
    pop   {r4-r9}
    bx    lr
end_function ntt16_widen
