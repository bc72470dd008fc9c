// Every operand of every arithmetic instruction, against the Boolean formulas of the AVR Instruction Set Manual.

import { expect, test } from 'vitest';
import { hex } from '../../hex.ts';
import { loadSnippet } from '../snippet.testing.ts';

const [C, Z, N, V, S, H] = [0, 1, 2, 3, 4, 5].map((position) => 1 << position);

const bit = (value, position) => (value >> position) & 1;
const not = (value) => value ^ 1;
const signed = (byte) => (byte << 24) >> 24;
const isZero = (value) => (value === 0 ? 1 : 0);

/** A result and its SREG as one number, in which only the flags of `changed` differ from `sreg`. */
const outcome = (result, sreg, changed, flags) => (result << 8) | (sreg & ~changed) | flags;
const signs = (n, v) => n * N + v * V + (n ^ v) * S;

function sum(d, r, sreg, carry) {
  const R = (d + r + carry) & 0xff;
  const carries = (d & r) | (r & ~R) | (~R & d);
  const v = bit((d & r & ~R) | (~d & ~r & R), 7);
  const flags = bit(carries, 3) * H + signs(bit(R, 7), v) + isZero(R) * Z + bit(carries, 7) * C;
  return outcome(R, sreg, H | S | V | N | Z | C, flags);
}

function difference(d, r, sreg, carry, zeroSoFar) {
  const R = (d - r - carry) & 0xff;
  const borrows = (~d & r) | (r & R) | (R & ~d);
  const v = bit((d & ~r & ~R) | (~d & r & R), 7);
  const flags = bit(borrows, 3) * H + signs(bit(R, 7), v) + (isZero(R) & zeroSoFar) * Z + bit(borrows, 7) * C;
  return outcome(R, sreg, H | S | V | N | Z | C, flags);
}

const logic = (R, sreg, v = 0) => outcome(R, sreg, S | V | N | Z, signs(bit(R, 7), v) + isZero(R) * Z);

function shiftedRight(d, topBit, sreg) {
  const R = (topBit << 7) | (d >> 1);
  const [n, c] = [bit(R, 7), bit(d, 0)];
  return outcome(R, sreg, S | V | N | Z | C, signs(n, n ^ c) + isZero(R) * Z + c * C);
}

function negation(d, _, sreg) {
  const R = -d & 0xff;
  const flags = (bit(R, 3) | bit(d, 3)) * H + signs(bit(R, 7), isZero(R ^ 0x80)) + isZero(R) * Z + not(isZero(R)) * C;
  return outcome(R, sreg, H | S | V | N | Z | C, flags);
}

function product(exact, shift, sreg) {
  const R = (exact << shift) & 0xffff;
  return outcome(R, sreg, Z | C, isZero(R) * Z + bit(exact, 15) * C);
}

const word = (R, sreg, v, c) => outcome(R, sreg, S | V | N | Z | C, signs(bit(R, 15), v) + isZero(R) * Z + c * C);

const add = (d, r, sreg) => sum(d, r, sreg, 0);
const adc = (d, r, sreg) => sum(d, r, sreg, bit(sreg, 0));
const sub = (d, r, sreg) => difference(d, r, sreg, 0, 1);
const sbc = (d, r, sreg) => difference(d, r, sreg, bit(sreg, 0), bit(sreg, 1));
const cp = (d, r, sreg) => (d << 8) | (sub(d, r, sreg) & 0xff);
const cpc = (d, r, sreg) => (d << 8) | (sbc(d, r, sreg) & 0xff);
const and = (d, r, sreg) => logic(d & r, sreg);
const or = (d, r, sreg) => logic(d | r, sreg);
const eor = (d, r, sreg) => logic(d ^ r, sreg);
const onItself = (formula) => (d, _, sreg) => formula(d, d, sreg);

// In each instruction d is r16, or r25:r24, and r is r17 or the constant k.

const BYTE_FORMULAS = {
  'add r16, r17': add,
  'sub r16, r17': sub,
  'subi r16, k': sub,
  'cp r16, r17': cp,
  'cpi r16, k': cp,
  'and r16, r17': and,
  'andi r16, k': and,
  'or r16, r17': or,
  'ori r16, k': or,
  'eor r16, r17': eor,
};

const CHAINED_FORMULAS = { 'adc r16, r17': adc, 'sbc r16, r17': sbc, 'sbci r16, k': sbc, 'cpc r16, r17': cpc };

const UNARY_FORMULAS = {
  'neg r16': negation,
  'com r16': (d, _, sreg) => logic(0xff - d, sreg | C),
  'inc r16': (d, _, sreg) => logic((d + 1) & 0xff, sreg, isZero(d ^ 0x7f)),
  'dec r16': (d, _, sreg) => logic((d - 1) & 0xff, sreg, isZero(d ^ 0x80)),
  'swap r16': (d, _, sreg) => outcome(((d << 4) | (d >> 4)) & 0xff, sreg, 0, 0),
  'asr r16': (d, _, sreg) => shiftedRight(d, bit(d, 7), sreg),
  'lsr r16': (d, _, sreg) => shiftedRight(d, 0, sreg),
  'ror r16': (d, _, sreg) => shiftedRight(d, bit(sreg, 0), sreg),
  'lsl r16': onItself(add),
  'rol r16': onItself(adc),
  'tst r16': onItself(and),
  'clr r16': onItself(eor),
  'sub r16, r16': onItself(sub),
  'sbc r16, r16': onItself(sbc),
  'cp r16, r16': onItself(cp),
  'cpc r16, r16': onItself(cpc),
};

const PRODUCT_FORMULAS = {
  'mul r16, r17': (d, r, sreg) => product(d * r, 0, sreg),
  'muls r16, r17': (d, r, sreg) => product(signed(d) * signed(r), 0, sreg),
  'mulsu r16, r17': (d, r, sreg) => product(signed(d) * r, 0, sreg),
  'fmul r16, r17': (d, r, sreg) => product(d * r, 1, sreg),
  'fmuls r16, r17': (d, r, sreg) => product(signed(d) * signed(r), 1, sreg),
  'fmulsu r16, r17': (d, r, sreg) => product(signed(d) * r, 1, sreg),
};

const WORD_FORMULAS = {
  'adiw r24, k': (d, k, sreg) => {
    const R = (d + k) & 0xffff;
    return word(R, sreg, not(bit(d, 15)) & bit(R, 15), not(bit(R, 15)) & bit(d, 15));
  },
  'sbiw r24, k': (d, k, sreg) => {
    const R = (d - k) & 0xffff;
    return word(R, sreg, bit(d, 15) & not(bit(R, 15)), bit(R, 15) & not(bit(d, 15)));
  },
};

const NO_REGISTER = 0xff;
const RECORD_WORDS = 5;

/** For each of `dCount` values in Y, and each k below `rCount`, runs one case with the SREG in r22. */
const sweep = (instruction, { dCount, rCount, setup }) => `
  .set k, 0
  .rept ${rCount}
    ${setup}
    out 0x3f, r22
    ${instruction}
    in r23, 0x3f
    .set k, k + 1
  .endr
last:
  adiw r28, 1
  cpi r28, lo8(${dCount})
  ldi r23, hi8(${dCount})
  cpc r29, r23
  breq 1f
  jmp f
1: ret`;

/** A probe at the end of each case logs its result and its SREG. */
function probesFor(program, { rCount, result: [low, high = NO_REGISTER] }) {
  const caseBytes = (program.addressOf('last') - program.addressOf('f')) / rCount;
  const places = [low | (high << 8), 0, 23 | (NO_REGISTER << 8), 0];
  const probe = (_, r) => [program.addressOf('f') + (r + 1) * caseBytes, 0, 2, ...places];
  return Uint32Array.from(Array.from({ length: rCount }, probe).flat());
}

/** Returns the number of cases that ran. */
function checkSweep(machine, formula, sreg, rCount) {
  let [d, r] = [0, 0];
  for (let stop = 'paused'; stop !== 'returned' && stop !== 'fault';) {
    stop = machine.run();
    const { probes } = machine.logs();
    for (let record = 0; record < probes.length; record += RECORD_WORDS) {
      const actual = (probes[record + 3] << 8) | probes[record + 4];
      const expected = formula(d, r, sreg);
      if (actual !== expected)
        expect(hex(actual), `result:SREG for ${d}, ${r} and SREG=${hex(sreg)}`).toBe(hex(expected));
      if (++r === rCount) [d, r] = [d + 1, 0];
    }
  }
  return d * rCount + r;
}

const BYTES = { dCount: 256, rCount: 256, setup: 'mov r16, r28 $ ldi r17, k', result: [16], sregs: [0x00, 0xff] };
const EVERY_CARRY_AND_ZERO = [0x00, C, 0xff - C, 0xff];

const GROUPS = [
  [BYTE_FORMULAS, BYTES],
  [CHAINED_FORMULAS, { ...BYTES, sregs: EVERY_CARRY_AND_ZERO }],
  [UNARY_FORMULAS, { ...BYTES, rCount: 1, sregs: [...Array(256).keys()] }],
  [PRODUCT_FORMULAS, { ...BYTES, result: [0, 1] }],
  [WORD_FORMULAS, { dCount: 65536, rCount: 64, setup: 'movw r24, r28', result: [24, 25], sregs: [0xff] }],
];

for (const [formulas, shape] of GROUPS) {
  test.each(Object.entries(formulas))('%s', async (instruction, formula) => {
    const program = await loadSnippet(sweep(instruction, shape), { cpu: 'avr' });
    for (const sreg of shape.sregs) {
      program.enter('f');
      program.machine.setRegister(22, sreg);
      program.machine.record(probesFor(program, shape), false);
      expect(checkSweep(program.machine, formula, sreg, shape.rCount)).toBe(shape.dCount * shape.rCount);
    }
  });
}
