// Cases that other emulators have got wrong, and those that the lockstep with simavr leaves out.

import { describe, expect, test } from 'vitest';
import { hex } from '../../hex.ts';
import { loadSnippet, runSnippet } from '../snippet.testing.ts';

const RET_CYCLES = 4;

/** The state after `lines`, with the cycles of those alone. */
async function after(lines, board = 'atmega1284p') {
  const state = await runSnippet(`${lines}\nret`, { cpu: 'avr', board });
  return { ...state, cycles: state.cycles - RET_CYCLES };
}

describe('faults reported in other emulators', () => {
  // https://github.com/wokwi/avr8js/issues/39
  test('a load and a store take two cycles each', async () => {
    const { cycles } = await after('ldi r27, 1 $ ld r16, X+ $ st X, r16');
    expect(cycles).toBe(1 + 4);
  });

  // https://github.com/buserror/simavr/pull/30
  test('a signed multiplication takes two cycles', async () => {
    const { cycles, registers } = await after('ldi r16, 0xfd $ ldi r17, 100 $ muls r16, r17');
    expect([cycles, registers[1], registers[0]]).toEqual([2 + 2, 0xfe, 0xd4]);
  });

  // https://github.com/buserror/simavr/pull/22
  test.each([
    ['ldi r16, 0x20 $ subi r16, 1', 0x1f, 0x20],
    ['ldi r16, 8 $ add r16, r16', 16, 0x20],
    ['ldi r16, 1 $ add r16, r16', 2, 0x00],
  ])('the half carry comes from bit 3: %s', async (lines, result, sreg) => {
    const { registers, flags } = await after(lines);
    expect([registers[16], flags]).toEqual([result, sreg]);
  });
});

describe('where simavr is wrong', () => {
  test.each(['adiw r24, 12', 'sbiw r24, 63'])('a skip passes over %s as one word', async (skipped) => {
    const { cycles, registers } = await after(`cpse r0, r1 $ ${skipped} $ ldi r16, 7`);
    expect([cycles, registers[24], registers[16]]).toEqual([2 + 1, 0, 7]);
  });

  test('a store through X can reach X itself', async () => {
    const { registers } = await after('ldi r26, 27 $ ldi r16, 7 $ st X, r16');
    expect(registers.slice(26, 28)).toEqual([27, 7]);
  });

  test.each([
    ['atmega1284p', 'RAMPZ', 0x3b, 1],
    ['atmega2560', 'RAMPZ', 0x3b, 3],
    ['atmega2560', 'EIND', 0x3c, 1],
  ])('on the %s, %s has only the bits that the flash needs', async (board, _, port, bits) => {
    const { registers } = await after(`ser r16 $ out ${port}, r16 $ in r17, ${port}`, board);
    expect(registers[17]).toBe(bits);
  });

  test.each([0xf808, 0xfa08, 0xfc08, 0xffff])('the reserved word %d is undefined', async (word) => {
    const { fault } = await after(`.word ${word}`);
    expect(fault.kind).toBe('undefined-instruction');
  });
});

test('moving a byte of a pointer while it changes is undefined', async () => {
  const LD_R26_X_PLUS = 0x91ad;
  const { fault } = await after(`.word ${LD_R26_X_PLUS}`);
  expect(fault.kind).toBe('undefined-instruction');
});

test('a skip passes over an undefined word', async () => {
  expect(await after('cpse r0, r1 $ .word 0xffff')).toMatchObject({ cycles: 2, fault: undefined });
});

test('a relative jump wraps round the end of flash', async () => {
  const RJMP_BACK_8_BYTES = 0xcffc;
  const source = `.word ${RJMP_BACK_8_BYTES}\n.org 0x7ffa\nldi r16, 7`;
  const { registers } = await after(source, 'atmega328p');
  expect(registers[16]).toBe(7);
});

test('sleep takes one cycle, as nothing has enabled it', async () => {
  expect(await after('sleep')).toMatchObject({ cycles: 1, fault: undefined });
});

test.each([
  ['spm', 'self-programming', /spm/],
  ['break', 'breakpoint', /breakpoint/],
])('%s is refused by name', async (instruction, kind, message) => {
  const { fault } = await after(instruction);
  expect(fault).toMatchObject({ kind, message: expect.stringMatching(message) });
});

describe('I/O registers', () => {
  const [GPIOR0, GPIOR1, GPIOR2, RAMPZ, EIND, SPL, SPH, SREG] = [0x3e, 0x4a, 0x4b, 0x5b, 0x5c, 0x5d, 0x5e, 0x5f];

  const TIMER_AND_SLEEP = [0x36, 0x53, 0x6f, 0x80, 0x81, 0x82, 0x84, 0x85];
  const COMMON = [GPIOR0, GPIOR1, GPIOR2, SPL, SPH, SREG, ...TIMER_AND_SLEEP];
  const usarts = (...bases) => bases.flatMap((base) => [0, 1, 2, 4, 5, 6].map((offset) => base + offset));

  test.each([
    ['atmega328p', [...COMMON, ...usarts(0xc0)]],
    ['atmega1284p', [...COMMON, RAMPZ, ...usarts(0xc0, 0xc8)]],
    ['atmega2560', [...COMMON, RAMPZ, EIND, ...usarts(0xc0, 0xc8, 0xd0, 0x130)]],
  ])('on the %s, all but those emulated are refused by their address', async (board, modelled) => {
    const program = await loadSnippet('movw r26, r24 $ ld r0, X $ st X, r0 $ ret', { cpu: 'avr', board });
    const accepted = [];
    for (let address = 0x20; address < program.board.ram.address; address++) {
      program.enter('f', [{ value: BigInt(address), bytes: 2 }]);
      if (program.machine.finish() === 'returned') accepted.push(address);
      else expect(() => program.finish()).toThrow(`I/O register at ${hex(address, 4)}, which is not emulated`);
    }
    expect(new Set(accepted)).toEqual(new Set(modelled));
  });

  test.each([
    'in r0, 5',
    'out 5, r0',
    'sbi 5, 0',
    'cbi 5, 0',
    'sbis 5, 0',
    'sbic 5, 0',
    'lds r0, 0x25',
    'sts 0x25, r0',
  ])('%s is refused', async (instruction) => {
    const { fault } = await after(instruction);
    expect(fault).toMatchObject({ kind: 'peripheral', message: expect.stringContaining('0x0025') });
  });
});

test.each([
  ['mul r0, r1', { 'byte-multiply': 1 }],
  ['adiw r24, 1', { 'word-arithmetic': 1 }],
  ['push r0', { 'data-access': 1 }],
  ['lpm', { 'flash-read': 2 }],
  ['breq f', { 'branch-not-taken': 0 }],
  ['brne f', { 'branch-taken': 1 }],
  ['cpse r0, r1 $ jmp f', { skip: 2 }],
  ['call f', { 'branch-taken': 1, 'return-address': 2 }],
])('%s says why it cost what it did', async (instruction, terms) => {
  const program = await loadSnippet(instruction, { cpu: 'avr' });
  program.enter('f');
  program.machine.run(1);
  const { previous } = program.machine.state();
  expect(Object.fromEntries(previous.terms.map(({ reason, cycles }) => [reason, cycles]))).toEqual(terms);
});
