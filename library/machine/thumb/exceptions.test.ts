// Entering and leaving handlers, by the ARMv7-M Architecture Reference Manual.

import { describe, expect, test } from 'vitest';
import {
  HARD_FAULT,
  IRQ_0,
  IRQ_1,
  loadFirmware,
  NMI,
  PEND_SV,
  runFirmware,
  stepThrough,
  SV_CALL,
  SYS_TICK,
  termsOf,
} from '../firmware.testing.ts';

const TOP = 0x20400000;
const M4 = { board: 'mps2-an386' };
const saying = (letter) => `say '${letter}'; bx lr`;
const SAYERS = { [NMI]: saying('n'), [PEND_SV]: saying('p'), [IRQ_0]: saying('0'), [IRQ_1]: saying('1') };

describe('the frame', () => {
  test.each([
    [0, 0],
    [4, 1],
  ])('with sp %i below a multiple of 8, is aligned and has the padding bit %i', async (offset, padding) => {
    const main = `sub sp, #${offset}; movs r0, #1; movs r1, #2; movs r2, #3; movs r3, #4; mov r12, #5; mov lr, #6
      cmp r0, r0; svc #0; after:`;
    const program = await loadFirmware(main, { [SV_CALL]: 'inside: bx lr' });
    const { sp, registers, flags, instructions } = stepThrough(program).find(
      ({ pc }) => pc === program.addressOf('inside'),
    );
    expect(program.machine.state().sp).toBe(TOP - offset);
    program.machine.seek(instructions);
    const frame = Array.from(new Uint32Array(program.machine.read(sp, 32).buffer));
    expect(frame).toEqual([1, 2, 3, 4, 5, 6, program.addressOf('after'), 0x61000000 + (padding << 9)]);
    expect([sp, registers[14], flags & 0x1ff]).toEqual([TOP - 32 - 2 * offset, 0xfffffff9, SV_CALL]);
  });

  test('brings back the registers, the flags and an IT block, wherever an interrupt falls', async () => {
    const handler = 'adds r5, #1; movs r0, #0; movs r1, #0; mov r12, r0; cmn r0, r0; bx lr';
    const main = `tick 53; ldr r0, =1000
      1: cmp r0, #500; ittee hi; addhi r1, #1; addhi r12, #2; addls r2, #1; addls r3, #3; subs r0, #1; bne 1b; cpsid i`;
    const outcome = await runFirmware(main, { [SYS_TICK]: handler });
    expect(outcome).toMatchObject({ stop: 'halted', r1: 500, r12: 1000, r2: 500, r3: 1500 });
    expect(outcome.r5).toBeGreaterThan(200);
  });

  test('goes on the process stack if that is in use, and the handler is privileged', async () => {
    const main = 'ldr r0, =0x20001000; msr psp, r0; movs r0, #3; msr control, r0; svc #0; mrs r8, control';
    const handler = 'mov r4, lr; mov r5, sp; mrs r9, psp; msr control, r0; mrs r10, control; mrs r11, ipsr; bx lr';
    const inHandler = { r4: 0xfffffffd, r5: TOP, r9: 0x20000fe0, r10: 1, r11: SV_CALL };
    expect(await runFirmware(main, { [SV_CALL]: handler })).toMatchObject({ ...inHandler, r8: 3, sp: 0x20001000 });
  });

  test.each(['push {r4, lr}; pop {r4, pc}', 'push {lr}; ldr pc, [sp], #4', 'mov r0, lr; bx r0'])(
    '%s returns',
    async (handler) => {
      expect(await runFirmware('svc #0', { [SV_CALL]: handler })).toMatchObject({ stop: 'halted', sp: TOP });
    },
  );

  test.each([
    ['to a handler when none is active', 'mvn lr, #14'],
    ['with reserved bits', 'mvn lr, #4'],
    ['from an extended frame on a core that has none', 'bic lr, #16'],
    ['to Arm state', 'movs r0, #0; str r0, [sp, #28]'],
    ['to Thread mode with an exception number', 'ldr r0, =0x0100000e; str r0, [sp, #28]'],
  ])('a return %s is a fault', async (_, damage) => {
    const { fault } = await runFirmware('svc #0', { [SV_CALL]: `${damage}; bx lr` });
    expect(fault.kind).toBe('exception-return');
  });

  test('an exception closes an exclusive access', async () => {
    const main = 'ldr r4, =0x20000000; ldrex r0, [r4]; svc #0; strex r5, r0, [r4]';
    expect(await runFirmware(main, { [SV_CALL]: 'bx lr' })).toMatchObject({ r5: 1 });
  });
});

describe('the floating-point registers', () => {
  const ENABLE = 'poke CPACR, 0xf00000';
  const SPOILER = { [SV_CALL]: 'mov r4, lr; mov r5, sp; vmov s15, r5; vmov s16, r5; vmsr fpscr, r5; bx lr' };

  test('need CPACR', async () => {
    expect((await runFirmware('vmov s0, r0', {}, M4)).fault.kind).toBe('float-disabled');
  });

  test('are saved up to s15, once they have been used', async () => {
    const main = `${ENABLE}; movs r0, #9; vmov s15, r0; vmsr fpscr, r0; svc #0
      mrs r3, control; vmov r0, r1, s15, s16; vmrs r2, fpscr`;
    const frame = TOP - 104;
    const expected = { r0: 9, r1: frame, r2: 9, r3: 4, r4: 0xffffffe9, r5: frame, sp: TOP };
    expect(await runFirmware(main, SPOILER, M4)).toMatchObject(expected);
  });

  test.each(['', 'vmov s0, r0; msr control, r0'])('are not saved after "%s"', async (before) => {
    const outcome = await runFirmware(`${ENABLE}; ${before}; svc #0; mrs r3, control`, SPOILER, M4);
    expect(outcome).toMatchObject({ r3: 0, r4: 0xfffffff9, r5: TOP - 32 });
  });

  test.each([
    [0xc0000000, [12, 10]],
    [0x80000000, [29, 27]],
  ])('with FPCCR at %i, entry and return take %j', async (control, cycles) => {
    const main = `${ENABLE}; poke FPCCR, ${control}; vmov s0, r0; svc #0`;
    expect(termsOf(await loadFirmware(main, SPOILER, M4.board), 'exception')).toEqual(cycles);
  });
});

describe('priorities', () => {
  const ALL = "poke ISER, 3; poke ISPR, 3; poke ICSR, PENDSVSET; say '-'";

  test.each([
    ['the lower number wins a tie', `cpsid i; ${ALL}; cpsie i`, '-p01'],
    ['the lower priority wins', `poke IPR, 0x2040; poke SHPR3, 0x600000; cpsid i; ${ALL}; cpsie i`, '-10p'],
    [
      'BASEPRI masks its own level',
      `poke IPR, 0x2040; movs r0, #0x40; msr basepri, r0; ${ALL}; msr basepri, r1`,
      '1p-0',
    ],
    ['FAULTMASK masks all but NMI', `cpsid f; ${ALL}; poke ICSR, 1<<31; cpsie f`, '-np01'],
    ['a disabled interrupt stays pending', "poke ISER, 3; poke ICER, 1; poke ISPR, 3; say '-'; poke ISER, 1", '1-0'],
    ['what is pending can be cleared', `cpsid i; ${ALL}; poke ICPR, 1; poke ICSR, 1<<27; cpsie i`, '-1'],
    ['STIR makes one pending', 'poke ISER, 3; poke 0xe000ef00, 1', '1'],
  ])('%s', async (_, main, console) => {
    expect(await runFirmware(main, SAYERS)).toMatchObject({ console, stop: 'halted' });
  });

  test.each([
    [0, '(1)', [12, 12, 10, 10]],
    [5, '()1', [12, 6, 10]],
  ])('with PRIGROUP %i, a more urgent interrupt comes as %s, at a cost of %j', async (grouping, console, cycles) => {
    const main = `poke AIRCR, 0x05fa0${grouping}00; poke IPR, 0x4060; poke ISER, 3; poke ISPR, 1`;
    const program = await loadFirmware(main, { ...SAYERS, [IRQ_0]: 'say 40; poke ISPR, 2; say 41; bx lr' });
    expect(program.exec().console).toBe(console);
    expect(termsOf(program, 'exception')).toEqual(cycles);
  });

  test('ICSR and IABR show what is active and pending', async () => {
    const handler = 'poke ICSR, PENDSVSET; peek r4, ICSR; peek r5, 0xe000e300; bx lr';
    const outcome = await runFirmware('poke ISER, 2; poke ISPR, 2', { ...SAYERS, [IRQ_1]: handler });
    expect(outcome).toMatchObject({ r4: (1 << 28) | (PEND_SV << 12) | (1 << 11) | IRQ_1, r5: 2 });
  });

  test('the Cortex-M0+ has two bits of priority, and takes 15 cycles to enter', async () => {
    const program = await loadFirmware('poke IPR, -1; peek r4, IPR; svc #0', { [SV_CALL]: 'bx lr' }, 'rp2040');
    expect(termsOf(program, 'exception')).toEqual([15, 10]);
    expect(program.machine.state().registers[4]).toBe(0xc0c0c0c0);
  });

  test('svc is a fault where it cannot be taken', async () => {
    expect((await runFirmware('cpsid i; svc #0', { [SV_CALL]: 'bx lr' })).fault.kind).toBe('supervisor-call');
  });

  test('VTOR moves the table', async () => {
    const main = 'poke 0x20000100+4*11, vector16; poke VTOR, 0x20000100; svc #0; peek r4, VTOR';
    expect(await runFirmware(main, SAYERS)).toMatchObject({ console: '0', r4: 0x20000100 });
  });
});

describe('an endless loop', () => {
  test.each([
    ['in the NMI handler', 'poke ICSR, 1<<31', { [NMI]: 'nop; b .' }, 'NMI'],
    ['that is all of a handler', 'tick 100; 1: adds r0, #1; b 1b', { [SYS_TICK]: 'b .' }, 'SysTick'],
    ["that is the HardFault's handler", 'b vector3', { [HARD_FAULT]: 'b .' }, 'default handler.'],
  ])('%s is a fault', async (_, main, handlers, name) => {
    const { fault } = await runFirmware(main, handlers);
    expect(fault).toMatchObject({ kind: 'fault-handler', message: expect.stringContaining(name) });
  });

  test('at the end of a working handler is an end', async () => {
    const outcome = await runFirmware('svc #0', { [SV_CALL]: "say 'x'; b .", [HARD_FAULT]: 'b .' });
    expect(outcome).toMatchObject({ stop: 'halted', console: 'x' });
  });
});
