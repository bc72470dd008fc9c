// Going back in time, and starting afresh.

import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { CHECKPOINT_INTERVAL } from '../../emulator/protocol.ts';
import { Program } from './program/program.ts';
import { loadSnippet } from './snippet.testing.ts';
import { Dice } from './dice.testing.ts';

/** These never end. They scatter bytes over several pages of RAM, and their path and timing depend on what they read. */
const CHURNS = {
  'cortex-m3': `ldr r4, =0x20000000
    ldr r5, =1664525
    1: mla r0, r0, r5, r5
    lsrs r1, r0, #18
    ldr r2, [r4, r1]
    umull r2, r3, r2, r0
    ite cs
    strcs r0, [r4, r1]
    addcc r0, r3
    push {r0, r2}
    pop {r2, r3}
    b 1b`,
  avr: `ldi r16, 141
    1: adiw r24, 1
    mul r26, r16
    add r0, r25
    adc r1, r24
    movw r26, r0
    andi r27, 0x3f
    subi r27, -1
    cpi r27, 0x40
    brsh 1b
    ld r2, X
    sbrc r2, 0
    rcall 2f
    st X, r24
    rjmp 1b
    2: eor r26, r2
    ret`,
};

/** The RAM that the programs here use. */
const WATCHED_BYTES = 0x4000;

function moment({ machine, board: { ram, stack = ram.address + ram.bytes } }) {
  const hash = createHash('md5')
    .update(machine.read(ram.address, WATCHED_BYTES))
    .update(machine.read(stack - 16, 16));
  return { ...machine.state(), ram: hash.digest('hex') };
}

/** Runs through `positions` in order, and then seeks each in a random order. */
function expectSeeksToRepeatTheRun(program, positions, dice) {
  const { machine } = program;
  program.enter('f');
  const moments = positions
    .toSorted((first, second) => first - second)
    .map((position) => {
      while (machine.state().instructions < position) {
        expect(machine.run(Math.min(position - machine.state().instructions, 1_000_000))).toBe('paused');
      }
      return moment(program);
    });
  for (const expected of dice.shuffled(moments)) {
    expect(machine.seek(expected.instructions)).toBe('paused');
    expect(moment(program)).toEqual(expected);
  }
  return moments;
}

/** Random ones, and those on each side of where the first checkpoints are. */
function positionsBelow(limit, dice) {
  const nearCheckpoints = [1, 2, 4].flatMap((count) =>
    [-1, 0, 1].map((offset) => count * CHECKPOINT_INTERVAL + offset),
  );
  return [0, 1, ...nearCheckpoints, ...Array.from({ length: 20 }, () => dice.below(limit)), limit];
}

describe.each(Object.keys(CHURNS))('on the %s', (cpu) => {
  test.each([1, 2])('seeking gives what running gives, with seed %d', async (seed) => {
    const dice = new Dice(seed);
    const program = await loadSnippet(CHURNS[cpu], { cpu });
    const moments = expectSeeksToRepeatTheRun(program, positionsBelow(5 * CHECKPOINT_INTERVAL, dice), dice);
    expect(new Set(moments.map(({ ram }) => ram)).size).toBeGreaterThan(20);

    // Now no checkpoints lie ahead.
    program.enter('f');
    for (const expected of dice.shuffled(moments).slice(0, 8)) {
      program.machine.seek(expected.instructions);
      expect(moment(program)).toEqual(expected);
    }
  });

  test('a second call starts from pristine memory', async () => {
    const program = await loadSnippet(`${CHURNS[cpu]}\n.data\n.space 100, 7\n.section .bss\n.space 100`, { cpu });
    const { machine, board } = program;
    const readRam = () => Buffer.from(machine.read(board.ram.address, board.ram.bytes));
    program.enter('f');
    const [state, ram] = [machine.state(), readRam()];
    expect([...ram.subarray(98, 102)]).toEqual([7, 7, 0, 0]);

    program.enter('f', [new Uint8Array(100).fill(9)]);
    machine.write(board.ram.address, Uint8Array.of(1));
    machine.setRegister('flags', -1);
    machine.run(200_000);
    machine.seek(100_000);
    program.enter('f');
    expect(machine.state()).toEqual(state);
    expect(readRam().equals(ram)).toBe(true);
  });

  test.each([
    ['a register', ({ machine }) => machine.setRegister(3, 77)],
    ['RAM', ({ machine, board }) => machine.write(board.ram.address, new Uint8Array(WATCHED_BYTES / 2).fill(77))],
  ])('after the host changes %s, history starts there', async (_, change) => {
    const program = await loadSnippet(CHURNS[cpu], { cpu });
    const { machine } = program;
    program.enter('f');
    machine.run(200_000);
    machine.seek(1000);
    change(program);
    const changed = moment(program);
    machine.run(150_000);
    const later = moment(program);
    machine.seek(0);
    expect(moment(program)).toEqual(changed);
    machine.seek(later.instructions);
    expect(moment(program)).toEqual(later);
  });
});

test('seeking works in a run long enough to thin the checkpoints', async () => {
  const dice = new Dice(3);
  const { bytes, board } = await loadSnippet(CHURNS['cortex-m3'], { cpu: 'cortex-m3' });
  const program = await Program.load(bytes, board, { address: 0x60000000, bytes: 8 * 2 ** 20 });
  // So much RAM leaves room for six checkpoints. They are thinned three times.
  expectSeeksToRepeatTheRun(program, positionsBelow(30 * CHECKPOINT_INTERVAL, dice), dice);
});

test('seeking stops at the start and at the return', async () => {
  const program = await loadSnippet('nop\nnop\nret', { cpu: 'avr' });
  program.enter('f');
  const seek = (position) => [program.machine.seek(position), program.machine.state().instructions];
  expect([100, 2, 3, -5, Infinity].map(seek)).toEqual([
    ['returned', 3],
    ['paused', 2],
    ['returned', 3],
    ['paused', 0],
    ['returned', 3],
  ]);
});

describe('code in RAM that changes itself', () => {
  // Each round raises the constant of the `movw`, which is in its second halfword, and that of the `adds`.
  const SOURCE = `ldr r3, =patched + 1
    bx r3
    .data
    .balign 4
    patched: movw r1, #0
    adds r0, #0
    add r0, r1
    ldrb r2, [r3, #1]
    adds r2, #1
    strb r2, [r3, #1]
    strb r2, [r3, #3]
    cmp r2, #10
    bne patched
    bx lr`;

  test('runs as it now is', async () => {
    const program = await loadSnippet(SOURCE, { cpu: 'cortex-m3' });
    for (let call = 0; call < 2; call++) {
      program.enter('f');
      expect(program.finish().registers[0]).toBe(2 * 45);
    }
  });

  test('runs as it was after going back', async () => {
    const program = await loadSnippet(SOURCE, { cpu: 'cortex-m3' });
    expectSeeksToRepeatTheRun(program, [...Array(90).keys()], new Dice(5));
  });
});
