// Random Thumb source, right and wrong. Its patterns come from the manual and not from our table.

import type { Dice } from '../fixtures.ts';

/** R is a register, D the first of them again, I a number, K a 32-bit constant, S a shift and L a list. */
const PATTERNS: readonly (readonly [mnemonics: string, operands: readonly string[]])[] = [
  [
    'add adds sub subs adc adcs sbc sbcs rsb rsbs and ands bic bics orr orrs orn orns eor eors',
    ['R, R', 'R, R, R', 'R, D, R', 'R, R, D', 'R, #K', 'R, R, #K', 'R, D, #I', 'R, R, #I', 'R, R, R, S', 'R, R, S'],
  ],
  ['add sub adds subs', ['sp, #I', 'sp, sp, #I', 'R, sp, #I', 'R, pc, #I', 'R, sp, D', 'sp, sp, R, S', 'R, #I']],
  ['addw subw', ['R, R, #I', 'R, #I']],
  ['mov movs mvn mvns cmp cmn tst teq', ['R, R', 'R, #I', 'R, #K', 'R, R, S']],
  ['mov movs', ['R, R, lsl R', 'R, D, ror R', 'R, R, asr R']],
  ['movw movt', ['R, #I', 'R, #K']],
  ['lsl lsls lsr lsrs asr asrs ror rors', ['R, R', 'R, R, R', 'R, D, R', 'R, #N', 'R, R, #N']],
  ['neg negs rrx rrxs cpy rev rev16 revsh rbit clz', ['R, R']],
  ['mul muls sdiv udiv', ['R, R', 'R, R, R', 'R, D, R', 'R, R, D']],
  ['mla mls smull umull smlal umlal', ['R, R, R, R']],
  ['sxtb sxth uxtb uxth', ['R, R', 'R, R, ror #N', 'R, R, S']],
  ['sbfx ubfx bfi', ['R, R, #N, #N']],
  ['bfc', ['R, #N, #N']],
  ['ssat usat', ['R, #N, R', 'R, #N, R, S']],
  [
    'ldr ldrb ldrh ldrsb ldrsh str strb strh',
    [
      'R, [R]',
      'R, [R]!',
      'R, [R, #I]',
      'R, [sp, #I]',
      'R, [R, #-N]',
      'R, [R, #I]!',
      'R, [R], #I',
      'R, [R, R]',
      'R, [R, R, S]',
    ],
  ],
  ['ldrt ldrbt ldrsht strt strht ldrex ldrexb ldrexh', ['R, [R]', 'R, [R, #I]']],
  ['strex strexb strexh', ['R, R, [R]', 'R, R, [R, #I]']],
  ['ldrd strd', ['R, R, [R]', 'R, [R, #I]', 'R, R, [R, #I]', 'R, R, [R, #I]!', 'R, R, [R], #I']],
  ['ldm ldmia ldmfd ldmdb ldmea stm stmia stmea stmdb stmfd', ['R, L', 'R!, L', 'sp!, L']],
  ['push pop', ['L']],
  ['pld pli', ['[R]', '[R, #I]', '[R, R]', '[R, R, S]']],
  ['bx blx', ['R']],
  ['tbb tbh', ['[R, R]', '[R, R, lsl #1]']],
  ['svc bkpt udf dbg', ['#I', '']],
  ['dsb dmb isb', ['', 'sy', '#N']],
  ['nop yield wfe wfi sev clrex', ['']],
  ['cpsie cpsid', ['i', 'f', 'if']],
  ['mrs', ['R, apsr', 'R, primask', 'R, CONTROL', 'R, msp']],
  ['msr', ['apsr_nzcvq, R', 'APSR_nzcvq, R', 'basepri_max, R', 'psp, R']],
];

const HIGH_REGISTERS = ['r8', 'sb', 'sl', 'fp', 'ip', 'sp', 'lr', 'pc'];

function register(dice: Dice): string {
  return dice.oneIn(4) ? dice.pick(HIGH_REGISTERS) : `r${dice.between(0, 7)}`;
}

function constant(dice: Dice): number {
  const byte = dice.between(0, 255);
  const repeated = byte * dice.pick([0x00010001, 0x01000100, 0x01010101]);
  const value = dice.pick([(byte << dice.between(0, 24)) >>> 0, repeated, dice.nearLimit(17), dice.word()]);
  return dice.pick([value, value, 0 - value, ~value, ~value >>> 0, -value >>> 0]);
}

function smallNumber(dice: Dice): number {
  return dice.pick([0, 1, 2, 3, 8, 16, 24, 31, 32, 33, -1, dice.between(0, 32), dice.between(0, 32)]);
}

export function randomThumbInstruction(dice: Dice): string {
  const [mnemonics, patterns] = dice.pick([...PATTERNS, PATTERNS[0]!, PATTERNS[0]!, PATTERNS[3]!, PATTERNS[14]!]);
  let first: string | undefined;
  const fillers: Record<string, () => string | number> = {
    R: () => (first === undefined ? (first = register(dice)) : register(dice)),
    D: () => first!,
    I: () => dice.nearLimit(13),
    K: () => constant(dice),
    N: () => smallNumber(dice),
    S: () => (dice.oneIn(9) ? 'rrx' : `${dice.pick(['lsl', 'lsl', 'lsr', 'asr', 'ror'])} #${smallNumber(dice)}`),
    L: () => `{${Array.from({ length: dice.between(1, 3) }, () => register(dice)).join(', ')}}`,
  };
  const operands = dice.pick(patterns).replace(/\b[A-Z]\b/g, (letter) => String(fillers[letter]!()));
  const mnemonic = dice.pick(mnemonics.split(' '));
  const width = dice.pick(['', '', '', '', '.w', '.n']);
  if (!dice.oneIn(4)) return `${mnemonic}${width} ${operands}`;
  const condition = dice.pick(['eq', 'hs', 'lo', 'le']);
  const rest = dice.oneIn(3) ? `; nop${condition}` : '';
  return `it${rest ? 't' : ''} ${condition}; ${mnemonic}${condition}${width} ${operands}${rest}`;
}

/** Branches and loads whose sizes depend on each other, at distances around the limits of the narrow ones. */
export function randomThumbProgram(dice: Dice): string {
  const labels = Array.from({ length: dice.between(3, 12) }, (_, index) => `label${index}`);
  const pieces = [
    () => `b ${dice.pick(labels)}`,
    () => `b${dice.pick(['eq', 'lt', 'hi'])} ${dice.pick(labels)}`,
    () => `b${dice.pick(['ne', 'ge'])} ${dice.pick(labels)}`,
    () => `it ne; bne ${dice.pick(labels)}`,
    () => `adr r${dice.between(0, 8)}, ${dice.pick(labels)}`,
    () => `ldr r${dice.between(0, 8)}, ${dice.pick(labels)}`,
    () => `ldr r${dice.between(0, 8)}, =${dice.pick([0x12345678, 0x12345679, 7, dice.word()])}`,
    () => `ldr r0, [r1, #${dice.pick([4, 200])}]`,
    () =>
      `${dice.pick(['adds r0,', 'movs r1,', 'mov r1,', 'cmp r2,', 'cmp r8,', 'sub sp,', 'add r0, sp,', 'sub r0, sp,'])} #${dice.pick([4, 256, 1024, -4, 'later'])}`,
    () => 'nop',
    () => `.balign ${dice.pick([4, 4, 8, 16])}`,
    () => `.space ${2 * dice.pick([dice.between(1, 20), dice.between(50, 64), dice.between(100, 128)])}`,
    () => (dice.oneIn(3) ? '.ltorg' : `bl ${dice.pick(labels)}`),
  ];
  const lines = Array.from({ length: dice.between(10, 70) }, () => dice.pick(pieces)());
  if (dice.oneIn(2)) lines.splice(dice.between(0, lines.length), 0, `.space ${2 * dice.between(300, 900)}`);
  for (const label of labels) lines.splice(dice.between(0, lines.length), 0, `${label}:`);
  return [...lines, 'later = 8'].join('\n');
}
