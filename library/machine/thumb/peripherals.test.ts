// The timers, the other memory-mapped registers, and semihosting.

import { describe, expect, test } from 'vitest';
import { hex } from '../../hex.ts';
import { loadFirmware, runFirmware, stepThrough, SYS_TICK } from '../firmware.testing.ts';
import { runSnippet } from './run.testing.ts';

const COUNTER = { [SYS_TICK]: 'adds r5, #1; bx lr' };
const spin = (turns) => `ldr r3, =${turns}; 1: subs r3, #1; bne 1b`;

/** What a register reads at two moments, and the cycles between them. */
async function readTwice(setUp, register, between, board) {
  const main = `${setUp}; ldr r4, =${register}; first: ldr r0, [r4]; ${between}; second: ldr r1, [r4]`;
  const program = await loadFirmware(main, {}, board);
  const states = stepThrough(program);
  const cycleAt = (label) => states.find(({ pc }) => pc === program.addressOf(label)).cycles;
  const [first, second] = states.at(-1).registers;
  return { first, second, cycles: cycleAt('second') - cycleAt('first') };
}

describe('SysTick', () => {
  test.each([1000, 7])('counts down once a cycle, round a period of %i', async (period) => {
    const { first, second, cycles } = await readTwice(`tick ${period}, 5`, 'CVR', spin(50));
    expect((second + cycles) % period).toBe(first);
  });

  test.each([
    ['mps2-an385', 25],
    ['stm32f207', 8],
  ])('on the %s, its reference clock ticks every %i cycles', async (board, divider) => {
    const { first, second, cycles } = await readTwice(`tick 1000, 1; ${spin(20)}`, 'CVR', spin(200), board);
    expect(Math.abs(first - second - cycles / divider)).toBeLessThan(1);
  });

  test.each([
    [
      'COUNTFLAG is cleared by reading it',
      `tick 20, 5; ${spin(9)}; poke CSR, 4; peek r0, CSR; peek r1, CSR`,
      0x10004,
      4,
    ],
    [
      'writing the count clears it and the flag',
      `tick 20, 5; ${spin(9)}; poke CSR, 4; poke CVR, 9; peek r0, CSR; peek r1, CVR`,
      4,
      0,
    ],
    ['a reload value of 0 stops it', `tick 1; ${spin(9)}; peek r0, CSR; peek r1, CVR`, 7, 0],
    ['it has 24 bits', 'poke RVR, -1; peek r0, RVR; peek r1, CVR', 0xffffff, 0],
  ])('%s', async (_, main, r0, r1) => {
    expect(await runFirmware(main)).toMatchObject({ r0, r1, stop: 'halted' });
  });

  test('many wraps behind a mask make one interrupt', async () => {
    expect(await runFirmware(`cpsid i; tick 20; ${spin(99)}; poke CSR, 0; cpsie i`, COUNTER)).toMatchObject({ r5: 1 });
  });

  test.each(['wfi', 'sev; wfe; wfe'])('wakes "%s" once a period', async (sleep) => {
    const program = await loadFirmware(`tick 100000; 1: ${sleep}; cmp r5, #3; bne 1b; cpsid i`, COUNTER);
    const entries = stepThrough(program).filter(({ pc }) => pc === program.addressOf(`vector${SYS_TICK}`));
    expect(entries.map(({ cycles }) => cycles - entries[0].cycles)).toEqual([0, 100_000, 200_000]);
  });

  test('behind PRIMASK it wakes wfi without its handler, and behind BASEPRI it does not', async () => {
    const main = (mask) => `poke SHPR3, 0x80000000; ${mask}; tick 1000; wfi; movs r4, #1`;
    expect(await runFirmware(main('cpsid i'), COUNTER)).toMatchObject({ r4: 1, r5: 0 });
    expect(await runFirmware(main('movs r0, #0x80; msr basepri, r0'), COUNTER)).toMatchObject({
      r4: 0,
      stop: 'halted',
    });
  });
});

describe("the DWT's counter", () => {
  test('counts cycles, and wraps', async () => {
    const setUp = 'poke DEMCR, 1<<24; poke 0xe0001fb0, 0xc5acce55; poke CYCCNT, -50; poke DWT_CTRL, 1';
    const { first, second, cycles } = await readTwice(setUp, 'CYCCNT', spin(50));
    expect(second + 2 ** 32 - first).toBe(cycles);
  });

  test.each(['poke DEMCR, 1<<24', 'poke DWT_CTRL, 1'])('stands still after only %s', async (setUp) => {
    expect(await readTwice(setUp, 'CYCCNT', 'nop')).toMatchObject({ first: 0, second: 0 });
  });

  test('is not on the Cortex-M0+', async () => {
    expect((await runFirmware('peek r0, CYCCNT', {}, { board: 'rp2040' })).fault.kind).toBe('peripheral');
  });
});

describe('in a call', () => {
  test('both timers run', async () => {
    const source = `str r4, [r0, #4]; str r5, [r0]; str r6, [r1]; str r5, [r2]
      ldr r7, [r0, #8]; ldr r8, [r2, #4]; .rept 40; adds r3, #1; .endr; ldr r9, [r0, #8]; ldr r10, [r2, #4]`;
    const registers = { r0: 0xe000e010, r1: 0xe000edfc, r2: 0xe0001000, r4: 1000, r5: 5, r6: 1 << 24 };
    const { r7, r8, r9, r10 } = await runSnippet(source, registers);
    expect([r7 - r9, r10 - r8]).toEqual([43, 43]);
  });

  test("SysTick's interrupt uses the program's vector table", async () => {
    const program = await loadFirmware('g: tick 1000; wfi; wfi; mov r0, r5; bx lr', COUNTER);
    expect(program.call('g').result).toBe(2);
  });
});

describe('registers', () => {
  test.each([
    ['UART+4', -1, 0],
    ['UART+8', 3, 3],
    ['UART+16', -1, 0xfffff],
    ['GPIO+4', -1, 0xffff],
    ['GPIO+0x3018', 3, 3],
    ['AIRCR', 0x05fa0300, 0xfa050300],
    ['AIRCR', 0x00000304, 0xfa050000],
    ['SHPR3', 0x12340000, 0x12340000],
    ['0xe000ed14', 0x200, 0x200],
    ['0xe000ed24', 0x70000, 0x70000],
    ['0xe000ed28', -1, 0],
    ['CPACR', 0xf00000, 0],
  ])('%s, after %i is written, reads %i', async (register, value, r0) => {
    expect(await runFirmware(`poke ${register}, ${value}; peek r0, ${register}`)).toMatchObject({ r0, stop: 'halted' });
  });

  test.each([
    ['stm32f207', 0xc23],
    ['stm32f407', 0xc24],
    ['rp2040', 0xc60],
  ])('CPUID on the %s names the part %i', async (board, part) => {
    expect(((await runFirmware('peek r0, 0xe000ed00', {}, { board })).r0 >> 4) & 0xfff).toBe(part);
  });

  test('a priority can be written and read as a byte', async () => {
    const main = 'poke SHPR3, 0x11220000; movs r0, #0xe0; strb r0, [r6, #3]; ldr r1, [r6]; ldrb r2, [r6, #2]';
    expect(await runFirmware(main)).toMatchObject({ r1: 0xe0220000, r2: 0x22 });
  });

  test('GPIO pins show the outputs that are enabled', async () => {
    const main = `poke GPIO, 0x0f0f; poke GPIO+0x10, 0xffff; poke GPIO+0x14, 1; poke GPIO+0x800+4*0x81, 0x8000
      peek r0, GPIO; peek r1, GPIO+0x400+4*3`;
    expect(await runFirmware(main)).toMatchObject({ r0: 0x8e0e, r1: 2 });
  });

  test('the UART sends only while it is enabled', async () => {
    expect((await runFirmware("poke UART, 'a'; say 'b'; movs r0, #'c'; strb r0, [r6]")).console).toBe('bc');
  });

  test.each([
    ["the UART's interrupt", 0x40004008, 5],
    ['a reset', 0xe000ed0c, 0x05fa0004],
    ['sleep on exit', 0xe000ed10, 2],
    ['a trap on division by 0', 0xe000ed14, 0x210],
  ])('%s is refused', async (_, address, value) => {
    const { fault } = await runFirmware(`poke ${address}, ${value}`);
    expect(fault).toMatchObject({ kind: 'peripheral-setting', message: expect.stringContaining(hex(address)) });
  });

  test.each([
    ['stm32f407', 0x40004000, 'mps2-an386'],
    ['mps2-an385', 0x40000000, 'mps2 boards'],
    ['mps2-an385', 0xe000ed94, 'docs/firmware.md'],
  ])('on the %s, %i is a fault that points to %s', async (board, address, advice) => {
    for (const access of [`peek r0, ${address}`, `poke ${address}, 0`]) {
      const { fault } = await runFirmware(access, {}, { board });
      expect(fault).toMatchObject({ kind: 'peripheral', message: expect.stringMatching(`${hex(address)}.*${advice}`) });
    }
  });
});

describe('semihosting', () => {
  const ask = (operation, block) =>
    `movs r0, #${operation}; adr r1, 1f; bkpt #0xab; b 2f; .balign 4; 1: ${block}; .balign 2; 2:`;

  test.each([
    [ask(3, '.asciz "ab"'), { console: 'a' }],
    [ask(4, '.asciz "né"'), { console: 'né' }],
    [ask(5, '.word 1, 3f, 3; 3: .ascii "a\\0bc"'), { console: 'a\0b', r0: 0 }],
    [ask(1, '.word 3f, 4, 3; 3: .asciz ":tt"'), { r0: 1 }],
    [ask(6, '.word 1, 0x20000000, 9'), { r0: 9 }],
    [ask(0x20, '.word 0x20026, -3'), { stop: 'exited', exitCode: -3 }],
    ['movs r0, #0x18; ldr r1, =0x20026; bkpt #0xab', { stop: 'exited', exitCode: 0 }],
    ['movs r0, #0x18; ldr r1, =0x20023; bkpt #0xab', { stop: 'exited', exitCode: 1 }],
    [ask(1, '.word 3f, 0, 5; 3: .asciz "notes"'), { fault: { kind: 'semihosting' } }],
    [ask(0x10, '.word 0'), { fault: { kind: 'semihosting', message: expect.stringContaining('0x10') } }],
    [ask(5, '.word 1, 0x203ffffe, 3'), { console: '', fault: { kind: 'bad-read' } }],
    ['bkpt #1', { fault: { kind: 'breakpoint' } }],
  ])('%s', async (main, outcome) => {
    expect(await runFirmware(main)).toMatchObject(outcome);
  });

  test('the console is bounded', async () => {
    const { fault, console } = await runFirmware(`9: ${ask(5, '.word 1, 0x20000000, 0x400000')} b 9b`);
    expect([fault.kind, console.length]).toEqual(['console-full', 2 ** 24]);
  });
});
