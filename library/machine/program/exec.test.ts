// What firmware has in common on both instruction sets: reset, its endings, and going back in time.

import { describe, expect, test } from 'vitest';
import { loadFirmware, runFirmware, SYS_TICK } from '../firmware.testing.ts';
import { loadSnippet } from '../snippet.testing.ts';

// `timer` starts an interrupt every 65,536 cycles. `every(n, code)` is a handler that runs `code` every n-th time.
const CHIPS = [
  {
    board: 'mps2-an385',
    timer: 'tick 65536',
    every: (n, code) => ({ [SYS_TICK]: `adds r5, #1; cmp r5, #${n}; bne 8f; movs r5, #0\n${code}\n8: bx lr` }),
    stopTimer: 'poke CSR, 0',
    loops: ['1: b 1b', '1: b.w 1b', '1: nop; b 1b', '1: wfi; b 1b', '1: wfe; b 1b'],
    busy: '1: adds r0, #1; b 1b',
    readVariable: 'peek r4, variable',
  },
  {
    board: 'atmega1284p',
    timer: 'poke TIMSK1, 1 $ count_from 0 $ sei',
    every: (n, code) => ({ 15: `inc r20 $ cpi r20, ${n} $ brne 8f $ clr r20\n${code}\n8: reti` }),
    stopTimer: 'poke TCCR1B, 0',
    loops: ['1: rjmp 1b', '1: jmp 1b', '1: nop $ rjmp 1b', '1: sleep $ rjmp 1b', 'poke SMCR, 1 $ 1: sleep $ rjmp 1b'],
    busy: '1: inc r0 $ rjmp 1b',
    readVariable: 'lds r4, variable',
  },
];

describe.each(CHIPS)('on the $board', ({ board, timer, every, stopTimer, loops, busy, readVariable }) => {
  const run = (main, handlers, options) => runFirmware(main, handlers, { board, ...options });

  test('reset leaves initialised data to the start-up code, but a call does not', async () => {
    const program = await loadFirmware(`${readVariable}\n.data\nvariable: .long 42\n.text`, {}, board);
    const variable = () => program.machine.read(program.board.ram.address, 1)[0];
    program.exec();
    expect(program.machine.state().registers[4]).toBe(0);
    program.enter('end');
    expect(variable()).toBe(42);
    program.machine.reset();
    expect(variable()).toBe(0);
  });

  test.each(loops)('"%s" is the end at once, even with a silent timer running', async (loop) => {
    for (const main of [loop, `${timer}\n${loop}`]) {
      const { stop, exitCode, cycles } = await run(main, every(3, ''), { maxCycles: 100 });
      expect([stop, exitCode, cycles < 40]).toEqual(['halted', null, true]);
    }
  });

  test.each(loops)('"%s" is not the end while the timer has more to print', async (loop) => {
    const { stop, console, cycles } = await run(`${timer}\n${loop}`, every(200, `say 120\n${stopTimer}`));
    expect([stop, console, Math.floor(cycles / 2 ** 16)]).toEqual(['halted', 'x', 200]);
  });

  test('nor if the handler is going to fault', async () => {
    const { fault, cycles } = await run(timer, every(9, '.long 0xffffffff'));
    expect([fault.kind, Math.floor(cycles / 2 ** 16)]).toEqual(['undefined-instruction', 9]);
  });

  test('firmware that prints for ever stops at the awaited text, or at the cycle limit', async () => {
    const printer = every(2, 'say 97\nsay 98');
    expect(await run(timer, printer, { until: 'baba' })).toMatchObject({ stop: 'matched', console: 'ababa' });
    const limited = await run(timer, printer, { maxCycles: 5 * 2 ** 16 });
    expect(limited).toMatchObject({ stop: 'fault', console: 'abab', fault: { kind: 'cycle-limit' } });
  });

  test.each([
    ['busy', busy, 3],
    ['idle', '', 250],
  ])('seeking is exact, for the console too, while %s', async (_, main, period) => {
    const { machine } = await loadFirmware(`${timer}\n${main}`, every(period, 'say 97'), board);
    const moment = () => ({ ...machine.state(), console: machine.console() });
    machine.reset({ until: 'a'.repeat(main ? 3 : 80), maxCycles: 2 ** 32 });
    const moments = [moment()];
    for (let stop = 'paused'; stop === 'paused'; moments.push(moment())) stop = machine.run(19_997);
    expect(moments.at(-1).instructions).toBeGreaterThan(2 ** 16);
    for (const wanted of [...moments.toReversed(), moments.at(-2), moments[1]]) {
      machine.seek(wanted.instructions);
      expect(moment()).toEqual(wanted);
    }
    expect([machine.seek(Infinity), machine.run(), moment()]).toEqual(['matched', 'matched', moments.at(-1)]);
  });
});

describe('reset on Arm', () => {
  test.each(['stm32f207', 'sam3x8e', 'rp2040'])("finds the table in the %s's flash", async (board) => {
    const program = await loadFirmware('peek r0, VTOR; bx lr', {}, board);
    const { flash, ram } = program.board;
    expect(program.exec().stop).toBe('returned');
    expect(program.machine.state()).toMatchObject({ sp: ram.address + ram.bytes, registers: { 0: flash.address } });
  });

  test("an mps2 board's code memory is RAM", async () => {
    expect(await runFirmware('poke 0x3ffffc, 5; peek r0, 0x3ffffc')).toMatchObject({ r0: 5, stop: 'halted' });
  });

  test.each([
    ['movs r0, #1; bx lr', /does not begin with a vector table/],
    ['.word 0x30000000, f + 8; b .', /puts the stack outside RAM/],
  ])('refuses "%s"', async (source, message) => {
    const program = await loadSnippet(source, { cpu: 'cortex-m3' });
    expect(() => program.exec()).toThrow(message);
  });

  test("firmware cannot return to a call's caller", async () => {
    expect((await runFirmware('ldr r0, =0xefffffff; bx r0')).fault.kind).toBe('bad-fetch');
  });
});

test('RAM holds zeros although the emulator has used its room before', async () => {
  const program = await loadFirmware('nop');
  const { machine, board } = program;
  for (const start of [() => machine.reset(), () => program.enter('end'), () => machine.reset()]) {
    start();
    expect(Buffer.alloc(board.ram.bytes).equals(machine.view(board.ram.address, board.ram.bytes))).toBe(true);
    machine.write(board.ram.address, new Uint8Array(board.ram.bytes).fill(0xa5));
  }
});
