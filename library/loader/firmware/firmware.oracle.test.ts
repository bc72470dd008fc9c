// Compiled firmware from reset, against QEMU and simavr.

import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { output } from '../../../scripts/oracles/compiled-c.ts';
import { execInQemu } from '../../../scripts/oracles/qemu.ts';
import { execInSimavr } from '../../../scripts/oracles/simavr.ts';
import { boardsOf, compilerFor, findBoard, isEnding, load } from '../../index.ts';

const text = (name) => readFileSync(new URL(name, import.meta.url), 'utf8');
const MEASURED = /^measured (\d+)\n/gm;
const measurementsIn = (console) => [...console.matchAll(MEASURED)].map(([, cycles]) => Number(cycles));
const withoutMeasurements = (console) => console.replace(MEASURED, '');

function build(board, files, flags) {
  const sources = Object.keys(files).filter((name) => name.endsWith('.c'));
  const bytes = output(files, [
    ...compilerFor(board).split(' '),
    '-gdwarf-2',
    '-Wall',
    '-Werror',
    ...flags,
    ...sources,
  ]);
  return load({ bytes }, { firmware: true });
}

/** By the emulator's own count, the cycles between each odd call of `now` and the next. */
function countedBetweenReadings(program) {
  const { machine } = program;
  machine.reset();
  machine.record(Uint32Array.of(program.addressOf('now'), 0, 0), false);
  const readings = [];
  for (let stop = 'paused'; !isEnding(stop);) {
    const { cycles } = machine.state();
    stop = machine.run();
    const { probes } = machine.logs();
    for (let record = 0; record < probes.length; record += 3) readings.push(cycles + probes[record + 2]);
  }
  return readings.flatMap((cycles, index) => (index % 2 === 1 ? cycles - readings[index - 1] : []));
}

describe.each([
  [findBoard('cortex-m3', 'mps2-an385'), []],
  [findBoard('cortex-m4', 'mps2-an386'), ['-mfloat-abi=hard', '-mfpu=fpv4-sp-d16']],
])('on the $title', (board, floatFlags) => {
  const startUp = Object.fromEntries(['mps2.h', 'mps2.ld', 'mps2-startup.c'].map((name) => [name, text(name)]));
  const buildMain = (main, flags = ['-O2', '--specs=nosys.specs']) =>
    build(board, { ...startUp, 'main.c': main }, [...floatFlags, '-Tmps2.ld', ...flags]);

  test.each(['-O0', '-O2'])("at %s, the text is QEMU's and SysTick agrees with our count", async (level) => {
    const program = await buildMain(text('mps2-main.c'), [level, '--specs=nosys.specs']);
    const ours = program.exec();
    const theirs = execInQemu(board, program.bytes);
    expect(ours).toMatchObject({ board: board.name, stop: 'exited', exitCode: theirs.exitCode });
    expect(withoutMeasurements(ours.console)).toBe(withoutMeasurements(theirs.console));
    expect(ours.console).toMatch(/^constructor\n.*woken\ndestructor\n$/s);
    expect(measurementsIn(ours.console)).toEqual(countedBetweenReadings(program));
    expect(measurementsIn(ours.console)[0]).toBeGreaterThan(2 ** 24);
  });

  test("newlib's semihosting library prints and exits as in QEMU", async () => {
    const main = '#include <stdio.h>\nint main(void) { printf("%d\\n", 6 * 7); fputs("no\\n", stderr); return 3; }';
    const program = await buildMain(main, ['-O2', '--specs=rdimon.specs']);
    const expected = { console: '42\nno\n', exitCode: 3 };
    expect(execInQemu(board, program.bytes)).toEqual(expected);
    expect(program.exec()).toMatchObject(expected);
  });

  test.each([
    ['return 7;', { stop: 'exited', exitCode: 7 }],
    ['for (;;) {}', { stop: 'halted', exitCode: null }],
    ['for (;;) __asm("wfi");', { stop: 'halted' }],
    ['__asm("svc 0");', { fault: { kind: 'fault-handler', location: { file: expect.stringMatching(/startup\.c$/) } } }],
    ['\nreturn *(volatile int*)0x40023800;', { fault: { kind: 'peripheral', location: { line: 2 } } }],
  ])('%s ends at once, though SysTick is running', async (body, ending) => {
    const result = (await buildMain(`int main(void) { ${body} }`)).exec();
    expect(result).toMatchObject(ending);
    expect(result.cycles).toBeLessThan(10_000);
  });
});

describe.each(boardsOf('avr'))('on the $title', (board) => {
  test("the text is simavr's and Timer1 agrees with our count", async () => {
    const program = await build(board, { 'main.c': text('avr-main.c') }, ['-Os']);
    const ours = program.exec();
    const theirs = execInSimavr(program);
    expect(ours).toMatchObject({ board: board.name, stop: 'halted' });
    expect(withoutMeasurements(ours.console)).toBe(withoutMeasurements(theirs));
    expect(ours.console).toMatch(/^initialised data; zeroed 0\n.*woken 3 times\n$/s);

    const [short, long] = measurementsIn(ours.console);
    expect([short, long]).toEqual(countedBetweenReadings(program));
    expect(long).toBeGreaterThan(2 ** 24);
    // simavr 1.6 enters a handler in no time, where the datasheets give 4 cycles, or 5 with a 3-byte address.
    const entries = Math.floor(long / 2 ** 16) * (board.name === 'atmega2560' ? 5 : 4);
    expect(measurementsIn(theirs)).toEqual([short, long - entries]);
  });

  test.each([
    ['return -2;', { stop: 'exited', exitCode: -2 }],
    ['TCCR1B = 1; TIMSK1 = 1; __asm("sei"); for (;;) {}', { fault: { kind: 'no-handler' } }],
  ])("%s ends as avr-libc's start-up code means it to", async (body, ending) => {
    const program = await build(board, { 'main.c': `#include <avr/io.h>\nint main(void) { ${body} }` }, ['-Os']);
    expect(program.exec()).toMatchObject(ending);
  });
});
