// Random AVR source, right and wrong. Its patterns come from the manual and not from our table.

import type { Dice } from '../fixtures.ts';

/** R is a register, P a pointer, I a number, B a byte of a larger one, and J a distance. */
const PATTERNS: readonly (readonly [mnemonics: string, operands: readonly string[]])[] = [
  ['add adc sub sbc and or eor cp cpc cpse mov movw mul muls mulsu fmul fmuls fmulsu', ['R, R', 'R, R', 'R']],
  ['ldi subi sbci andi ori cpi sbr', ['R, I', 'R, B']],
  ['cbr adiw sbiw in lds bst bld sbrc sbrs', ['R, I']],
  ['movw', ['X, Z', 'R, Y']],
  ['adiw sbiw', ['P, I']],
  ['lsl lsr asr rol ror swap com neg inc dec tst clr ser push pop', ['R', 'R', 'R, R']],
  ['ld ldd lpm elpm', ['R, P', 'R, P+', 'R, -P', 'R, P+I']],
  ['st std', ['P, R', 'P+, R', '-P, R', 'P+I, R']],
  ['out sts', ['I, R']],
  ['sbi cbi sbic sbis', ['I, I']],
  ['bset bclr jmp call', ['I']],
  ['rjmp rcall breq brne brlo brsh brlt brge brmi brpl brhs brtc brid', ['.+J']],
  ['brbs brbc', ['I, .+J']],
  ['nop ret reti sec clc sei cli ijmp icall eijmp eicall lpm elpm spm sleep wdr break', ['', '', 'R']],
];

const MODIFIERS = ['lo8(_)', 'hi8(_)', 'hh8(_)', 'hlo8(_)', 'hhi8(_)', 'lo8(-(_))', 'hi8(-(_))', 'pm_lo8(_)'];
const NESTED_MODIFIERS = ['pm_hi8(_)', 'pm_hh8(-(_))', 'lo8(pm(_))', 'hh8(pm(_))', 'lo8(-(pm(_)))'];

export function randomAvrInstruction(dice: Dice): string {
  const [mnemonics, patterns] = dice.pick(PATTERNS);
  const fillers: Record<string, () => string | number> = {
    R: () =>
      dice.pick([`r${dice.between(0, 32)}`, `R${dice.between(16, 31)}`, dice.between(0, 32), 'ZL', 'xh', '2*12']),
    P: () => dice.pick(['X', 'Y', 'Z', 'y', 'z']),
    I: () => dice.nearLimit(dice.pick([3, 8, 17])),
    B: () => dice.pick([...MODIFIERS, ...NESTED_MODIFIERS]).replace('_', String(2 * dice.between(0, 2 ** 29))),
    J: () => (dice.oneIn(60) ? dice.pick([3, 128, -130, 4094, 4096, -4098]) : 2 * dice.between(-64, 63)),
  };
  const operands = dice.pick(patterns).replace(/\b[RPIBJ]\b/g, (letter) => String(fillers[letter]!()));
  return `${dice.pick(mnemonics.split(' '))} ${operands}`;
}
