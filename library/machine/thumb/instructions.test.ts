// Cases that other emulators have got wrong, and those in which Unicorn cannot be the judge.

import { describe, expect, test } from 'vitest';
import { enterSnippet, outcomeOf, runSnippet } from './run.testing.ts';

const RAM = 0x20000000;
const CARRY = 1 << 29;

test.each([
  ['adcs r0, r1', { r0: 0x7ffffff0, r1: 15, flags: CARRY }, 0x80000000, '1001'],
  ['adcs r0, r1', { r0: 5, r1: 0xffffffff, flags: CARRY }, 5, '0010'],
  ['lsls r0, r1', { r0: 3, r1: 32 }, 0, '0110'],
  ['lsls r0, r1', { r0: 3, r1: 33 }, 0, '0100'],
  ['lsls r0, r1', { r0: 3, r1: 256 }, 3, '0000'],
  ['asrs r0, r1', { r0: 0x80000001, r1: 40 }, 0xffffffff, '1010'],
])('%s on %o', async (source, registers, r0, nzcv) => {
  expect(await runSnippet(source, registers)).toMatchObject({ r0, nzcv, fault: undefined });
});

test.each(['mov sp, r0', 'add.w sp, sp, #3', 'push {r0}; ldr sp, [sp]', 'ldr r1, [sp], #3', 'msr msp, r0'])(
  '%s leaves the two low bits of sp clear',
  async (source) => {
    const sp = RAM + 0x100;
    expect(await runSnippet(source, { sp, r0: sp + 3 })).toMatchObject({ sp, fault: undefined });
  },
);

describe('an IT block', () => {
  const enter = () => enterSnippet('cmp r0, #7; ite eq; addeq r1, #1; addne r1, #16', { r0: 7, r1: 0 });
  const RIGHT = { r1: 1, nzcv: '0110' };

  test('runs whole', async () => {
    expect(outcomeOf((await enter()).finish())).toMatchObject(RIGHT);
  });

  test('keeps its condition from step to step, and shows it in the xPSR', async () => {
    const { machine } = await enter();
    const flags = [];
    while (machine.run(1) === 'paused') flags.push(machine.state().flags);
    expect(flags).toEqual([0x61000000, 0x61000c00, 0x61001800, 0x61000000]);
    expect(outcomeOf(machine.state())).toMatchObject(RIGHT);
  });

  test.each([2, 3])('keeps its condition when rewound to after instruction %i', async (position) => {
    const program = await enter();
    const end = program.finish();
    program.machine.seek(position);
    expect(program.machine.state().instructions).toBe(position);
    expect(program.finish()).toEqual(end);
    expect(outcomeOf(end)).toMatchObject(RIGHT);
  });

  test('keeps its condition when a checkpoint falls inside it', async () => {
    // With five instructions in the loop, the checkpoints at multiples of 2^16 fall before each of them in turn.
    const source = '0: subs r0, #1; ite ne; addne r1, #1; addeq r2, #1; bne 0b';
    const { machine } = await enterSnippet(source, { r0: 70_000 });
    const states = [1, 2, 3, 4, 5].map((checkpoint) => {
      machine.seek(checkpoint * 2 ** 16 + 5);
      return machine.state();
    });
    for (const state of states.reverse()) {
      machine.seek(state.instructions - 1);
      machine.run(1);
      expect(machine.state()).toEqual(state);
    }
  });

  test('goes on after isb', async () => {
    const source = 'cmp r0, r0; itte eq; isbeq sy; addeq r1, #1; addne r1, #16';
    expect(await runSnippet(source)).toMatchObject({ ...RIGHT, fault: undefined });
  });
});

describe('misalignment', () => {
  const r0 = RAM + 2;

  test.each([
    'ldm r0, {r2, r3}',
    'stm r0!, {r2, r3}',
    'ldrd r2, r3, [r0]',
    'strd r2, r3, [r0], #8',
    'ldrex r2, [r0]',
    'strex r2, r3, [r0]',
    'ldr pc, [r0]',
  ])('is a fault for %s, which changes nothing', async (source) => {
    expect(await runSnippet(source, { r0, r2: 7 })).toMatchObject({
      r0,
      r2: 7,
      fault: { kind: 'misaligned', detail: r0 },
    });
  });

  test('is a fault for an exclusive halfword only at an odd address', async () => {
    const { fault } = await runSnippet('ldrexh r2, [r0]; adds r0, #1; ldrexh r2, [r0]', { r0 });
    expect(fault).toEqual({ kind: 'misaligned', detail: r0 + 1 });
  });

  test('is allowed for a single word', async () => {
    const program = await enterSnippet('ldr r2, [r0]', { r0 });
    program.machine.write(RAM, Uint8Array.of(0, 1, 2, 3, 4, 5));
    expect(outcomeOf(program.finish())).toMatchObject({ r2: 0x05040302 });
  });
});

test.each([
  ['follows a load', 'ldrex r3, [r0]; strex r2, r1, [r0]', true],
  ['follows no load', 'strex r2, r1, [r0]', false],
  ['follows clrex', 'ldrex r3, [r0]; clrex; strex r2, r1, [r0]', false],
  ['follows another', 'ldrex r3, [r0]; strex r2, r3, [r0]; strex r2, r1, [r0]', false],
  ['follows a skipped one', 'ldrex r3, [r0]; cmp r0, r0; ite ne; strexne r2, r3, [r0]; strexeq r2, r1, [r0]', true],
  // Unicorn differs in the next two, as its monitor compares the address and the value. The Cortex-M3's keeps neither.
  ['follows a load from elsewhere', 'ldrex r3, [r0, #64]; strex r2, r1, [r0]', true],
  ['follows a plain store', 'ldrex r3, [r0]; str r0, [r0]; strex r2, r1, [r0]', true],
])('an exclusive store that %s', async (_, source, succeeds) => {
  const outcome = await runSnippet(`${source}; ldr r4, [r0]`, { r0: RAM, r1: 77, r2: 9 });
  expect(outcome).toMatchObject(succeeds ? { r2: 0, r4: 77 } : { r2: 1, r4: 0 });
});
