// Random Thumb source, right and wrong. Its patterns come from the manual and not from our table.

import type { Dice } from '../fixtures.ts';

type Pattern = readonly [mnemonics: string, operands: readonly string[]];

/** R is a register, D the first of them again, I a number, K a 32-bit constant, S a shift and L a list. */
const PATTERNS: readonly Pattern[] = [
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

const joined = (starts: string, ends: string): string =>
  starts
    .split(' ')
    .flatMap((start) => ends.split(' ').map((end) => start + end))
    .join(' ');

/** F is a single register, H the same again, G the next, E a double register, V a list of either, and X a real number. */
const CORTEX_M4_PATTERNS: readonly Pattern[] = [
  [joined('s q sh u uq uh', 'add16 sub16 add8 sub8 asx sax'), ['R, R, R']],
  ['qadd qsub qdadd qdsub sel usad8 smulwb smulwt smuad smuadx smusd smusdx smmul smmulr', ['R, R, R']],
  [joined('smul smla smlal', 'bb bt tb tt'), ['R, R, R', 'R, R, R, R']],
  [`${joined('smlad smlsd smlald smlsld', 'x ')} smlawb smlawt smmla smmlar smmls smmlsr usada8 umaal`, ['R, R, R, R']],
  [joined('sxt uxt', 'ab ah ab16 b16'), ['R, R', 'R, R, R', 'R, R, ror #N', 'R, R, R, ror #N', 'R, R, R, S']],
  ['pkhbt pkhtb', ['R, R, R', 'R, R, R, S']],
  ['ssat16 usat16', ['R, #N, R']],
  ['msr', ['apsr_g, R', 'APSR_nzcvqg, R', 'xpsr_g, R', 'iapsr_nzcvqg, R']],
  ['vmov vmov.32 vmov.f32', ['F, R', 'R, F', 'F, F', 'F, G, R, R', 'R, R, F, G', 'R, R, F, F', 'E, R, R', 'R, R, E']],
  ['vmov vmov.32 vmov.f32', ['E[1], R', 'R, E[0]', 'R, E[N]', 'F, #X', 'F, #N', 'E, E']],
  ['vldr vstr vldr.32 vstr.64', ['F, [R]', 'F, [R, #I]', 'E, [R, #I]', 'F, [R, #I]!', 'F, [R, R]']],
  ['vldm vldmia vldmdb vstm vstmia vstmdb vldmia.32 vstmdb.64', ['R, V', 'R!, V']],
  ['vpush vpop vpush.32 vpop.64', ['V']],
  ['vmrs', ['R, fpscr', 'APSR_nzcv, FPSCR']],
  ['vmsr', ['fpscr, R']],
  [joined('vadd vsub vmul vnmul vdiv vmla vmls vnmla vnmls vfma vfms vfnma vfnms', '.f32'), ['F, F, F', 'F, F']],
  ['vabs.f32 vneg.f32 vsqrt.f32 vcmp.f32 vcmpe.f32 vadd.f64', ['F, F', 'F, #0', 'F, #0.0', 'E, E']],
  [joined('vcvt vcvtr', '.s32.f32 .u32.f32 .f32.s32 .f32.u32 .s16.f32 .f32.u16'), ['F, F', 'F, H, #N']],
  [joined('vcvtb vcvtt', '.f16.f32 .f32.f16'), ['F, F']],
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

function floatList(dice: Dice): string {
  const [letter, count] = dice.pick([
    ['s', 32],
    ['d', 16],
  ] as const);
  const first = dice.between(0, count - 1);
  const others = dice.pick([``, `-${letter}${dice.between(first, count)}`, `, ${letter}${first + dice.between(1, 2)}`]);
  return `{${letter}${first}${others}}`;
}

export function randomThumbInstruction(dice: Dice): string {
  return fillIn(dice.pick([...PATTERNS, PATTERNS[0]!, PATTERNS[0]!, PATTERNS[3]!, PATTERNS[14]!]), dice);
}

export function randomCortexM4Instruction(dice: Dice): string {
  return fillIn(dice.pick(CORTEX_M4_PATTERNS), dice);
}

/** With no IT block and no `.w`, and half of them in divided syntax. */
export function randomArmv6mInstruction(dice: Dice): string {
  const line = randomThumbInstruction(dice);
  if (/^it|\.w/.test(line)) return randomArmv6mInstruction(dice);
  return dice.oneIn(2) ? line : `.syntax divided; ${line}; .syntax unified`;
}

function fillIn([mnemonics, patterns]: Pattern, dice: Dice): string {
  let first: string | undefined;
  let single = 0;
  const fillers: Record<string, () => string | number> = {
    R: () => (first === undefined ? (first = register(dice)) : register(dice)),
    D: () => first!,
    F: () => `s${(single = dice.between(0, 31))}`,
    G: () => `s${single + 1}`,
    H: () => `s${single}`,
    E: () => `d${dice.between(0, 16)}`,
    V: () => floatList(dice),
    X: () => ((dice.pick([1, -1]) * dice.between(15, 33)) / 2 ** dice.between(0, 8)).toExponential(),
    I: () => dice.nearLimit(13),
    K: () => constant(dice),
    N: () => smallNumber(dice),
    S: () => (dice.oneIn(9) ? 'rrx' : `${dice.pick(['lsl', 'lsl', 'lsr', 'asr', 'ror'])} #${smallNumber(dice)}`),
    L: () => `{${Array.from({ length: dice.between(1, 3) }, () => register(dice)).join(', ')}}`,
  };
  const operands = dice.pick(patterns).replace(/\b[A-Z]\b/g, (letter) => String(fillers[letter]!()));
  const [, mnemonic, types] = /(\w+)(.*)/.exec(dice.pick(mnemonics.split(' ')))!;
  const width = dice.pick(['', '', '', '', '.w', '.n']);
  if (!dice.oneIn(4)) return `${mnemonic}${width}${types} ${operands}`;
  const condition = dice.pick(['eq', 'hs', 'lo', 'le']);
  const rest = dice.oneIn(3) ? `; nop${condition}` : '';
  return `it${rest ? 't' : ''} ${condition}; ${mnemonic}${condition}${width}${types} ${operands}${rest}`;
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
