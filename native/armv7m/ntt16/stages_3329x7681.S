@ The stages of a product modulo 3329 * 7681, after Abdulrahman et al. (ACC+22). Constant time.
@
@ void ntt3329x7681_forward(int16_t residues[2][256], const int16_t a[256]);
@ void ntt3329x7681_multiply(int16_t c[2][256], const int16_t a[2][256], const int16_t b[2][256]);
@ void ntt3329x7681_accumulate(int16_t c[2][256], const int16_t a[2][256], const int16_t b[2][256]);
@ void ntt3329x7681_inverse(int16_t a[2][256]);
@
@ Each does its work modulo 3329 on the first half of its arrays, and modulo 7681 on the second.
@ The ranges are derived in six_layers.inc.

.syntax unified
.thumb
.include "../function.inc"

.macro both_moduli stage
    push  {r0-r2, lr}
    bl    mod3329_\stage
    pop   {r0-r2, lr}
    add   r0, r0, #512
    add   r1, r1, #512
    add   r2, r2, #512
    b.w   mod7681_\stage
.endm

@ Only the low 13 bits of a coefficient are read, as a signed number. So Saber's may be given from 0 to 8191,
@ and are centred here, which halves the size of their products.
begin_function ntt3329x7681_forward
@: in  a: i16[256] = [r1] secret
@: out residues: i16[512] = [r0] within -16384 .. 16384
ntt3329x7681_forward:
    push  {r0, r4-r9}
    mov   r12, #32                                  @: let counter: u32 = r12
1:
  .irp i, 2, 3, 4, 5, 6, 7, 8, 9
    ldrsh r\i, [r1, #2*(\i-2)]
  .endr
  .irp i, 2, 3, 4, 5, 6, 7, 8, 9
    sbfx  r\i, r\i, #0, #13                         @: let coefficient: i16 = r\i
    strh.w r\i, [r0, #2*(\i-2)]
    strh  r\i, [r0, #2*(\i-2) + 512]
  .endr
    add   r0, r0, #16
    add   r1, r1, #16
    subs  r12, r12, #1                              @: let counter: u32 = r12
    bne.w 1b
    pop   {r0, r4-r9}
    both_moduli forward
end_function ntt3329x7681_forward

begin_function ntt3329x7681_multiply
@: in  a: i16[512] = [r1] within -16384 .. 16384 secret
@: in  b: i16[512] = [r2] within -16384 .. 16384 secret
@: out c: i16[512] = [r0]
ntt3329x7681_multiply:
    both_moduli multiply
end_function ntt3329x7681_multiply

begin_function ntt3329x7681_accumulate
@: in  c: i16[512] = [r0] secret
@: in  a: i16[512] = [r1] within -16384 .. 16384 secret
@: in  b: i16[512] = [r2] within -16384 .. 16384 secret
@: out c: i16[512] = [r0]
ntt3329x7681_accumulate:
    both_moduli accumulate
end_function ntt3329x7681_accumulate

begin_function ntt3329x7681_inverse
@: in  a: i16[512] = [r0] secret
@: out a: i16[512] = [r0] within -7*7681/8 .. 7*7681/8
ntt3329x7681_inverse:
    both_moduli inverse
end_function ntt3329x7681_inverse
