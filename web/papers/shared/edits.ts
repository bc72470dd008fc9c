// Our kernels, changed to follow a paper to the letter. Each run shows why the page suggests a correction.

import type { Experiment } from '../../prose/try-out.tsx';

const DILITHIUM = 'native/armv7m/dilithium';

export const OVERWRITTEN_LOW_WORD: Experiment = {
  id: 'dilithium/modmul/montgomery-vt',
  input: { a: 1, b: 1 },
  edit: { file: `${DILITHIUM}/modmul_montgomery_vt.S`, from: 'r12, r1', to: 'r12, r12' },
};

export const LONG_MULTIPLY_SUBTRACT: Experiment = {
  id: 'dilithium/modmul/montgomery-vt',
  edit: { file: `${DILITHIUM}/montgomery.inc`, from: '    smlal \\lo', to: '    smlsl \\lo' },
};

export const MULSU_ON_R24: Experiment = {
  id: 'kyber/modmul/barrett',
  cpu: 'avr',
  edit: { file: 'native/avr/ntt16/modmul_barrett.S', from: '.equ OPERAND, 18', to: '.equ OPERAND, 24' },
};

// An entry refuses an input outside its contract. These two edits take q from it, which leaves its residue alone.

export const WIDE_MONTGOMERY_OPERAND: Experiment = {
  id: 'dilithium/modmul/montgomery-ct',
  input: { a: -2134908928, b: -924904 },
  edit: {
    file: `${DILITHIUM}/modmul_montgomery_ct.S`,
    from: '    push  {r4-r6}\n',
    to: '    push  {r4-r6}\n    ldr   r2, =Q\n    sub   r0, r0, r2               @ a is now one beyond its limit\n',
  },
};

export const WIDE_PLANTARD_OPERAND: Experiment = {
  id: 'kyber/modmul/plantard',
  input: { a: -455876, b: 1929 },
  edit: {
    file: 'native/armv7m/ntt16/modmul_plantard.S',
    from: '    plantard_constants r2, r3\n',
    to: '    plantard_constants r2, r3\n    sub   r0, r0, r2    @ a is now below -137 q\n',
  },
};

// The schemes' C cannot be compiled in a page, so these two put assembly in the place of one of its functions.

const functionNamed = (name: string, body: string): string =>
  `.syntax unified\n.thumb\n.global ${name}\n.type ${name}, %function\n${name}:${body}`;

export const INVERTED_HINT_TEST: Experiment = {
  id: 'ml-dsa-44/verify/hks24',
  replacement: functionNamed(
    'ml_dsa_hints_are_canonical',
    `
    ldrb  r0, [r0, #83]     @ the number of hints
    cmp   r0, #80           @ omega
    ite   ls
    movls r0, #0            @ at most omega: invalid
    movhi r0, #1
    bx    lr
`,
  ),
};

export const NONCE_PLUS_ONE: Experiment = {
  id: 'ml-dsa-44/sign/hks24',
  replacement: functionNamed(
    'ml_dsa_sample_mask',
    `
    push  {r4, lr}
    sub   sp, #648              @ 576 bytes of mask, then seed and nonce
    mov   r4, r0
    and   r3, r2, #3            @ the caller gives 4 * attempt + i,
    add   r2, r3, r2, lsr #2    @ and the listing has attempt + i
    strh  r2, [sp, #640]
    add   r2, sp, #576
    movs  r0, #63
1:  ldrb  r3, [r1, r0]
    strb  r3, [r2, r0]
    subs  r0, #1
    bpl   1b
    mov   r0, sp
    mov   r1, #576
    movs  r3, #66
    bl    shake256
    mov   r0, r4
    mov   r1, sp
    mov   r2, #256
    bl    ml_dsa_unpack_z
    add   sp, #648
    pop   {r4, pc}
`,
  ),
};

const sparse = (length: number, entries: Readonly<Record<number, number>>): number[] =>
  Array.from({ length }, (_, index) => entries[index] ?? 0);

export const UNREDUCED_CONSTANT: Experiment = {
  id: 'ntt769x3329/crt/plantard',
  input: { residues: sparse(512, { 256: -785 }) },
  edit: { file: 'native/armv7m/ntt16/tables/crt_plantard.inc', from: '1290167407', to: '1290168000' },
};

export const HALF_APPROXIMATE_KYBER: Experiment = {
  id: 'kyber/ntt/barrett',
  cpu: 'avr',
  input: { a: sparse(256, { 2: 895, 4: 1274, 8: -774, 16: -520, 32: -1292, 64: -1035, 128: 511 }) },
  edit: {
    file: 'native/avr/ntt16/barrett.inc',
    from: String.raw`    mulsu_16x16_hi16 \t, \a, \b_scaled, 1       ; h`,
    to: String.raw`    mulsu \a+1, \b_scaled+1     ; high by high
    mov   \t+1, r0
    mov   \t+2, r1
    mul   \a, \b_scaled+1       ; low by high, to the nearest
    lsl   r0
    adc   \t+1, r1
    adc   \t+2, ZERO
    mulsu \a+1, \b_scaled       ; high by low, rounded down
    sbc   \t+2, ZERO
    add   \t+1, r1
    adc   \t+2, ZERO`,
  },
};

/** With this seed the first attempt is accepted, which keeps the check short. */
export const SIGNER: Experiment = { id: 'ml-dsa-87/sign/haz24', seed: 5, isChecked: true };

export const signerWithVariableTime = (kernel: 'ntt' | 'pointwise'): Experiment => ({
  ...SIGNER,
  edit: { file: `${DILITHIUM}/${kernel}_montgomery_ct.S`, to: `.include "${kernel}_montgomery_vt.S"\n` },
});
