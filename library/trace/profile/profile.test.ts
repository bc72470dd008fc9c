import Ajv from 'ajv';
import schema from 'speedscope/dist/release/file-format-schema.json';
import { describe, expect, test } from 'vitest';
import { Kernel } from '../../catalog/index.ts';
import { loadFirmware, PEND_SV, SYS_TICK } from '../../machine/firmware.testing.ts';
import { loadSnippet } from '../../machine/snippet.testing.ts';
import { profile, Profiler, toSpeedscope } from '../index.ts';

const sum = (items, key) => items.reduce((total, item) => total + item[key], 0);

/** Each stack, such as "f g", with the number of its calls. */
function stacksOf({ tree, functions }) {
  const paths = [];
  for (const node of tree) paths.push(`${paths[node.parent] ?? ''} ${functions[node.function].name}`.trim());
  return Object.fromEntries(paths.map((path, index) => [path, tree[index].calls]));
}

function expectToAddUp(result, { cycles, instructions }) {
  expect(sum(result.lines, 'cycles')).toBe(cycles);
  expect(sum(result.functions, 'selfCycles')).toBe(cycles);
  expect(sum(result.lines, 'instructions')).toBe(instructions);
  expect(sum(result.stalls, 'cycles')).toBe(cycles - instructions);
}

async function profileSnippet(source, cpu) {
  const run = (await loadSnippet(source, { cpu })).call('f');
  const result = profile(run);
  expectToAddUp(result, run);
  return result;
}

const thumb = (name, body) => `\n.type ${name}, %function; .thumb_func; ${name}: ${body}; .size ${name}, .-${name}`;
const avr = (name, body) => `\n.type ${name}, @function $ ${name}: ${body} $ .size ${name}, .-${name}`;

describe('the call stack', () => {
  const CALLS_G = 'push {r4, lr}; bl g; bl h; pop {r4, pc}' + thumb('h', 'bx lr');
  test.each([
    ['pop {pc}', thumb('g', 'push {lr}; bl h; pop {pc}'), { 'f g h': 1 }],
    ['a tail call', thumb('g', 'b h'), { 'f g h': 1 }],
    ['a fall into the next function', thumb('g', 'nop') + thumb('k', 'bx lr'), { 'f g k': 1 }],
    ['a return through another register', thumb('g', 'mov r3, lr; bx r3'), {}],
    ['a call through a register', thumb('g', 'push {lr}; ldr r3, =h; blx r3; pop {pc}'), { 'f g h': 1 }],
    ['bl as a long jump', thumb('g', 'push {lr}; bl 1f; nop; 1: pop {pc}'), {}],
    ['plain labels', '\ng: push {lr}; loop: bl k; pop {pc}\nk: nop; next: bx lr', { 'f g k': 1 }],
    ['longjmp', thumb('g', 'push {lr}; bl k; nop') + thumb('k', 'pop {r3}; bx r3'), { 'f g k': 1 }],
  ])('survives %s on Arm', async (_, source, more) => {
    const result = await profileSnippet(CALLS_G + source, 'cortex-m3');
    expect(stacksOf(result)).toEqual({ f: 1, 'f g': 1, 'f h': 1, ...more });
  });

  test.each([
    ['rcall .+0', avr('g', 'rcall .+0 $ call h $ pop r0 $ pop r0 $ ret'), { 'f g h': 1 }],
    ['icall', avr('g', 'ldi r30, pm_lo8(h) $ ldi r31, pm_hi8(h) $ icall $ ret'), { 'f g h': 1 }],
    ['a shared prologue', avr('g', 'rjmp k $ 1: rjmp h') + avr('k', 'nop $ rjmp 1b'), { 'f g k': 1, 'f g h': 1 }],
  ])('survives %s on AVR', async (_, source, more) => {
    const result = await profileSnippet('rcall g $ call h $ ret' + avr('h', 'ret') + source, 'avr');
    expect(stacksOf(result)).toEqual({ f: 1, 'f g': 1, 'f h': 1, ...more });
  });

  test.each([5, 1000])('counts a recursion of depth %i once', async (depth) => {
    const recursion = thumb('g', 'push {lr}; subs r0, #1; it ne; blne g; pop {pc}');
    const source = `push {lr}; movw r0, #${depth}; bl g; bl h; pop {pc}${recursion}${thumb('h', 'bx lr')}`;
    const result = await profileSnippet(source, 'cortex-m3');
    const g = result.functions.find(({ name }) => name === 'g');
    expect([g.calls, g.totalCycles, stacksOf(result)['f h']]).toEqual([depth, g.selfCycles, 1]);
    expect(result.stackBytes).toBe(4 + 4 * depth);
  });
});

test('lines are counted through macros, and stalls by cause', async () => {
  const source = ['', '.macro square r', 'mul \\r, \\r', '.endm', 'square r2', 'square r3', 'ret'];
  const { lines, stalls } = await profileSnippet(source.join('\n'), 'avr');
  expect(lines.map(({ line, within, cycles, totalCycles }) => [line, within, cycles, totalCycles])).toEqual([
    [3, 'square', 4, 4],
    [7, 'f', 4, 4],
    [5, 'f', 0, 2],
    [6, 'f', 0, 2],
  ]);
  expect(Object.fromEntries(stalls.map(({ reason, cycles }) => [reason, cycles]))).toEqual({
    'byte-multiply': 2,
    'return-address': 2,
    'branch-taken': 1,
  });
});

describe('firmware', () => {
  async function profileFirmware(main, handlers, board) {
    const program = await loadFirmware(main, handlers, board);
    const run = program.exec({ maxCycles: 400_000 });
    const result = profile(program);
    expectToAddUp(result, run);
    return { ...result, reasons: result.stalls.map(({ reason }) => reason) };
  }

  test('is profiled through interrupts at calls and returns, tail chains and sleep', async () => {
    const main =
      'tick 97; movs r4, #200; 1: lsls r0, r4, #29; bne 2f; .rept 9; nop; .endr; 2: bl g; subs r4, #1; bne 1b; wfi; wfi; poke CSR, 0';
    const result = await profileFirmware(main, {
      [PEND_SV]: `bx lr${thumb('g', 'nop; nop; nop; bx lr')}`,
      [SYS_TICK]: 'push {lr}; poke ICSR, PENDSVSET; pop {pc}',
    });
    const stacks = stacksOf(result);
    const paths = ['', ' g', ' g vector14', ' g vector15', ' vector14', ' vector15'].map((path) => `vector1${path}`);
    expect(Object.keys(stacks).sort()).toEqual(paths);
    expect(stacks['vector1 g']).toBe(200);
    expect(result.reasons).toEqual(expect.arrayContaining(['waiting', 'exception']));
  });

  test("is profiled through an AVR's interrupt", async () => {
    const main = 'poke TIMSK1, 1 $ poke SMCR, 1 $ count_from 0 $ sei $ rcall g $ rcall g $ cli';
    const result = await profileFirmware(main, { 15: `reti${avr('g', 'sleep $ nop $ ret')}` }, 'atmega1284p');
    expect(stacksOf(result)).toEqual({ f: 1, 'f g': 2, 'f g f': 2 });
    expect(result.reasons).toEqual(expect.arrayContaining(['waiting', 'exception']));
  });

  test.each(['udf', '1: adds r0, #1; b 1b'])('is profiled up to the fault of "%s"', async (ending) => {
    expect((await profileFirmware(`movs r0, #1; ${ending}`)).cycles).toBeGreaterThan(0);
  });
});

describe('a product in C', async () => {
  const kernel = await Kernel.load('polymul/multiply/striding-toom4', { cpu: 'avr' });
  const run = kernel.run();
  const profiler = new Profiler(kernel.program);
  const whole = profiler.finish();

  test('adds up, and has the stack of its run', () => {
    expectToAddUp(whole, run);
    expect(Math.max(...whole.timeline.stackBytes)).toBe(run.stackBytes);
    expect(whole.lines[0].file).toMatch(/^native\//);
    expect(Math.max(...whole.functions.map(({ totalCycles }) => totalCycles))).toBe(run.cycles);
  });

  test.each([0.1, 0.55, 0.998])('has the same stack at %f of its run in a window as at a moment', (share) => {
    const from = Math.floor(share * run.cycles);
    const { spans, positions } = profiler.timeline({ from, to: from + 500 }, 500);
    const around = spans.filter(({ start, end }) => start.position <= positions[0] && positions[0] < end.position);
    const frames = profiler.callStackAt(positions[0]);
    expect(around.map(({ name, start }) => [name, start])).toEqual(frames.map(({ name, start }) => [name, start]));
    expect([around[0].end.cycle, positions.length]).toEqual([run.cycles, 501]);
    expect(kernel.program.machine.state().cycles - from).toBeLessThan(5);
  });

  test('is not mistaken for its profile or its program', () => {
    expect(() => toSpeedscope(run, run.id)).toThrow(/The profile must be what profile gives/);
    expect(() => new Profiler(run)).toThrow(/The program must be what load gives/);
  });

  test("makes a file that fits speedscope's schema, with its calls nested", () => {
    const file = JSON.parse(toSpeedscope(whole, run.id));
    const ajv = new Ajv();
    expect(ajv.validate(schema, file), ajv.errorsText()).toBe(true);
    expect(file.profiles[0].weights.reduce((a, b) => a + b)).toBe(run.cycles);
    const { events } = file.profiles[1];
    const open = [];
    const isNested = events.every(({ type, frame }) => (type === 'O' ? open.push(frame) : open.pop() === frame));
    expect([isNested, open, events.length > 20]).toEqual([true, [], true]);
    expect(events.map(({ at }) => at)).toEqual(events.map(({ at }) => at).sort((a, b) => a - b));
  });
});
