// Hints, special registers and faults, by the ARMv7-M Architecture Reference Manual.

import { describe, expect, test } from 'vitest';
import { enterSnippet, outcomeOf, runSnippet } from './run.testing.ts';

const FLASH = 0x08000000;
const MAIN_STACK = 0x2001c000;
const PROCESS_STACK = 0x20001000;
const ALL_FLAGS = 0xf8000000;

describe('hints and barriers', () => {
  test.each([
    ...['nop', 'yield', 'sev'].flatMap((name) => [`${name}.n`, `${name}.w`]),
    ...['dbg #5', 'dmb sy', 'dsb sy', 'isb sy', 'pld [r0]', 'pli [r0, r0]'],
  ])('%s changes no register, and accesses nothing', async (source) => {
    const { machine } = await enterSnippet(source, { r0: 0x60000000, flags: 0xa8000000 });
    const before = machine.state();
    expect(machine.run(1)).toBe('paused');
    const { registers, flags } = machine.state();
    expect(registers).toEqual(before.registers.with(15, before.pc + (source.endsWith('.n') ? 2 : 4)));
    expect(flags).toBe(before.flags);
  });

  test.each(['wfi.n', 'wfi.w', 'wfe.n', 'wfe.w', 'sev; wfi'])(
    '%s sleeps for ever, which is a fault',
    async (source) => {
      expect((await runSnippet(source)).fault).toMatchObject({ kind: 'sleep' });
    },
  );

  test('an event lets one wfe through', async () => {
    expect(await runSnippet('sev; sev; wfe; wfe')).toMatchObject({ pc: FLASH + 6, fault: { kind: 'sleep' } });
  });
});

describe('special registers', () => {
  const expectRun = async (source, registers, expected) =>
    expect(await runSnippet(source, registers)).toMatchObject({ ...expected, fault: undefined });

  test.each([
    ...['apsr', 'iapsr', 'eapsr', 'xpsr'].map((name) => [name, ALL_FLAGS]),
    ...['ipsr', 'epsr', 'iepsr'].map((name) => [name, 0]),
  ])('%s holds the bits %i of what is written to it', async (name, bits) => {
    await expectRun(`mrs r0, ${name}`, { r0: 1, flags: ALL_FLAGS }, { r0: bits });
    await expectRun(`msr ${bits ? `${name}_nzcvq` : name}, r0; mrs r1, apsr`, { r0: -1 }, { r1: bits });
  });

  test('Q stays set until msr clears it', async () => {
    const source = 'ssat r1, #8, r0; ssat r1, #8, r1; mrs r2, apsr; msr apsr_nzcvq, r1; mrs r3, apsr';
    await expectRun(source, { r0: 128 }, { r1: 127, r2: 1 << 27, r3: 0 });
  });

  test.each([
    ['primask', 1],
    ['faultmask', 1],
    ['basepri', 0xff],
  ])('%s starts clear, and keeps the bits %i', async (name, bits) => {
    const source = `mrs r1, ${name}; msr ${name}, r0; mrs r2, ${name}; msr ${name}, r1; mrs r3, ${name}`;
    await expectRun(source, { r0: -1, r1: 9, r3: 9 }, { r1: 0, r2: bits, r3: 0 });
  });

  test.each([
    ['cpsid i', 1, 0],
    ['cpsid f', 0, 1],
    ['cpsid if', 1, 1],
    ['cpsid if; cpsie i', 0, 1],
    ['cpsid if; cpsie f', 1, 0],
  ])('%s leaves primask %i and faultmask %i', async (source, r0, r1) => {
    await expectRun(`${source}; mrs r0, primask; mrs r1, faultmask`, {}, { r0, r1 });
  });

  test.each([
    [0, 0x40, 0x40],
    [0x40, 0x20, 0x20],
    [0x40, 0x80, 0x40],
    [0x40, 0, 0x40],
    [0x40, 0x100, 0x40],
  ])('with basepri %i, writing %i to basepri_max leaves %i', async (r0, r1, left) => {
    const source = 'msr basepri, r0; msr basepri_max, r1; mrs r2, basepri; mrs r3, basepri_max';
    await expectRun(source, { r0, r1 }, { r2: left, r3: left });
  });

  test('writing the stack pointer that is not in use leaves sp alone', async () => {
    const expected = { sp: MAIN_STACK, r1: MAIN_STACK, r2: PROCESS_STACK };
    await expectRun('msr psp, r0; mrs r1, msp; mrs r2, psp', { r0: PROCESS_STACK + 3 }, expected);
  });

  test('control switches to the process stack and back', async () => {
    const source = `msr psp, r0; msr control, r1; push {r0}; mov r2, sp; mrs r3, msp; mrs r4, control
      msr msp, r5; msr control, r6; mrs r7, psp`;
    const [pushed, moved] = [PROCESS_STACK - 4, MAIN_STACK - 64];
    const registers = { r0: PROCESS_STACK, r1: 2, r5: moved };
    await expectRun(source, registers, { r2: pushed, r3: MAIN_STACK, r4: 2, r7: pushed, sp: moved });
  });

  test("the process stack does not count as the call's", async () => {
    const program = await enterSnippet('push {r0}; msr psp, r0; msr control, r1; push {r0}', {
      r0: PROCESS_STACK,
      r1: 2,
    });
    expect(program.finish().stackBytes).toBe(4);
  });

  test('one write to control may switch stack and give up privilege', async () => {
    await expectRun(
      'msr psp, r0; msr control, r1; mrs r2, control',
      { r0: PROCESS_STACK, r1: 3 },
      { sp: PROCESS_STACK, r2: 3 },
    );
  });

  test.each(['msp', 'psp', 'primask', 'faultmask', 'basepri'])('unprivileged code reads %s as 0', async (name) => {
    const source = `msr psp, r0; msr basepri, r1; cpsid if; msr control, r1; mrs r0, ${name}`;
    await expectRun(source, { r0: PROCESS_STACK, r1: 1 }, { r0: 0 });
  });

  test('unprivileged code can change the flags, but neither its stack nor its privilege', async () => {
    const source = 'msr control, r0; msr msp, r1; msr control, r2; mrs r3, control; msr apsr_nzcvq, r4';
    const registers = { r0: 1, r1: PROCESS_STACK, r2: 2, r4: ALL_FLAGS };
    await expectRun(source, registers, { sp: MAIN_STACK, r3: 1, nzcv: '1111' });
  });
});

describe('faults', () => {
  test.each([
    ['svc #1', 'supervisor-call', 0xdf01],
    ['bkpt #2', 'breakpoint', 0xbe02],
    ['udf #3', 'undefined-instruction', 0xde03],
    ['udf.w #4', 'undefined-instruction', 0xf7f0a004],
  ])('%s stops before itself, with its line', async (source, kind, detail) => {
    const program = await enterSnippet(`movs r0, #1\n${source}`);
    expect(() => program.finish()).toThrow(
      expect.objectContaining({ kind, location: { address: FLASH + 2, file: 'snippet.s', line: 2 } }),
    );
    expect(program.machine.state()).toMatchObject({
      instructions: 1,
      cycles: 1,
      pc: FLASH + 2,
      fault: { kind, detail },
    });
  });

  const directive = (word) => (word > 0xffff ? `.short ${word >>> 16}, ${word & 0xffff}` : `.short ${word}`);

  test.each([
    ['a gap among the 16-bit encodings', 0xba80],
    ['a gap among the 32-bit encodings', 0xffffffff],
    ['setend', 0xb658],
    ['blx to a label', 0xf000e800],
    ["the Cortex-M4's smlabb", 0xfb110002],
    ["the Cortex-M4's vmov", 0xee000a10],
    ['push of no registers', 0xb400],
    ['add pc, pc', 0x44ff],
    ['blx pc', 0x47f8],
    ['it with the condition 15', 0xbff8],
    ['ite al', 0xbfec],
    ['mul into sp', 0xfb00fd01],
    ['umull with one register for both halves', 0xfba20003],
    ['ldr that writes back to what it loads', 0xf8500b04],
    ['ldrd with one register for both words', 0xe9d10000],
    ['ldm of both lr and pc', 0xe890c000],
    ['clz whose two copies of rm differ', 0xfab1f082],
    ['ubfx beyond bit 31', 0xf3c04010],
    ['mrs from an unnamed register', 0xf3ef8004],
  ])('%s is undefined or unpredictable', async (_, word) => {
    const { fault } = await runSnippet(directive(word));
    expect(fault).toEqual({ kind: expect.stringMatching(/^(undefined|missing)-instruction$/), detail: word });
  });

  describe.each([
    ['holds', 1 << 30],
    ['fails', 0],
  ])('in an IT block whose condition %s', (_, flags) => {
    const [IT_EQ, ITT_EQ] = [0xbf08, 0xbf04];
    const faultOf = async (...words) =>
      (await runSnippet([...words.map(directive), 'nop'].join('\n'), { flags })).fault;

    test.each([
      ['it', IT_EQ],
      ['cbz', 0xb100],
      ['a branch with its own condition', 0xd000],
      ['the 16-bit movs', 0x0008],
      ['cpsid', 0xb672],
    ])('%s is misplaced', async (_, word) => {
      expect(await faultOf(IT_EQ, word)).toEqual({ kind: 'misplaced-instruction', detail: word });
    });

    test.each([
      ['b', 0xe000],
      ['bl', 0xf000f800],
      ['bx', 0x4770],
      ['mov pc', 0x46f7],
      ['add pc', 0x4487],
      ['pop {pc}', 0xbd00],
      ['ldr pc', 0xf8ddf000],
      ['tbb', 0xe8dff000],
    ])('%s is misplaced before the end', async (_, word) => {
      expect(await faultOf(ITT_EQ, word)).toEqual({ kind: 'misplaced-instruction', detail: word });
    });

    test('bkpt stops either way, and svc only if it runs', async () => {
      expect(await faultOf(IT_EQ, 0xbe00)).toMatchObject({ kind: 'breakpoint' });
      expect((await faultOf(IT_EQ, 0xdf00))?.kind).toBe(flags ? 'supervisor-call' : undefined);
    });
  });

  test.each(['bx r0', 'blx r0', 'push {r0}; pop {pc}', 'push {r0}; ldr pc, [sp]'])(
    '%s to an even address asks for Arm state',
    async (source) => {
      const outcome = await runSnippet(source, { r0: FLASH, lr: 5 });
      expect(outcome).toMatchObject({ lr: 5, fault: { kind: 'arm-state', detail: FLASH } });
    },
  );

  test('mov pc ignores bit 0', async () => {
    const { machine } = await enterSnippet('mov pc, r0; nop; nop', { r0: FLASH + 4 });
    machine.run(1);
    expect(outcomeOf(machine.state())).toMatchObject({ pc: FLASH + 4, fault: undefined });
  });
});
