import { describe, expect, test } from 'vitest';
import { Kernel, record } from '../catalog/index.ts';
import { loadSnippet } from '../machine/snippet.testing.ts';
import { atOnce } from '../slices.ts';
import {
  cyclesIn,
  formingValues,
  heldValues,
  lifetimesIn,
  Lister,
  macroSpanAt,
  excerptEnds,
  outlining,
  regionsAt,
  RegionTimer,
  Tracer,
  unpackTrace,
  valuesIn,
} from './index.ts';

const recordTrace = (program, window) => unpackTrace(new Tracer(program).record(window));

async function traceOf(source, cpu = 'cortex-m3') {
  const program = await loadSnippet(source, { cpu });
  program.enter('f');
  return { program, trace: recordTrace(program) };
}

const named = (values) => Object.fromEntries(values.map(({ name, value }) => [name, Number(value)]));

describe('regions', () => {
  const LOOP = `
      movs r0, #3
      @: begin pass
  1:  @: begin turn left=r0
      subs r0, #1     @: let counter: u32 = r0
      @: end turn
      bne 1b
      @: end pass
      bx lr`;

  test('one above a loop is entered once, and one inside it on every turn', async () => {
    const { trace } = await traceOf(LOOP);
    expect(
      trace.regions.map(({ kind, keys, parent, start, end }) => [
        kind,
        keys.left,
        parent,
        start.position,
        end.position,
      ]),
    ).toEqual([
      ['pass', undefined, -1, 1, 7],
      ['turn', 3, 0, 1, 2],
      ['turn', 2, 0, 3, 4],
      ['turn', 1, 0, 5, 6],
    ]);
    expect([0, 3, 4, 7].map((position) => regionsAt(trace, position))).toEqual([[], [0, 2], [0], []]);
    expect(named(valuesIn(trace, 2))).toEqual({ counter: 1 });
  });

  test('timing without a trace agrees with the trace', async () => {
    const { program, trace } = await traceOf(LOOP);
    program.enter('f');
    expect(atOnce(new RegionTimer(program).running())).toEqual({ pass: 8, turn: 3 });
    expect([cyclesIn(trace, 'pass', 8), cyclesIn(trace, 'turn', 8), cyclesIn(trace, 'turn', 4)]).toEqual([8, 3, 2]);
  });

  test('one around a call ends when the call returns, even with a label after it', async () => {
    const { trace } = await traceOf(`
        push {lr}
        @: begin call
        bl g
        @: end call
    1:  pop {pc}
    g:  bx lr`);
    expect(trace.regions).toMatchObject([{ start: { position: 1 }, end: { position: 3 } }]);
  });

  test('a window counts positions from its start, and cycles from that of the run', async () => {
    const { program, trace } = await traceOf(LOOP);
    const { steps, regions } = recordTrace(program, { from: 3, to: 5 });
    expect([...steps.cycles]).toEqual([...trace.steps.cycles.subarray(3, 6)]);
    expect(regions.map(({ keys, start }) => [keys.left, start.position])).toEqual([
      [2, 0],
      [1, 2],
    ]);
  });

  test('an outline leaves out the kinds that come by the thousand', async () => {
    const { program, trace } = await traceOf(LOOP.replace('movs r0, #3', 'movw r0, #1000'));
    program.enter('f');
    expect(atOnce(outlining(program))).toEqual(trace.regions.slice(0, 1));
  });

  test('a long run is cut after its stages, and inside those that are still too long', () => {
    const region = (end, parent, kind) => ({ kind, end: { position: end }, parent });
    const outline = [region(800, -1), region(4000, -1), region(1500, 1)];
    expect(excerptEnds(outline, 4020, 9000)).toEqual([4020]);
    expect(excerptEnds(outline, 4020, 2000)).toEqual([800, 1500, 1900, 2300, 2700, 3100, 3500, 4020]);
    expect(excerptEnds(outline, 4020, 3000)).toEqual([800, 1500, 4020]);
    expect(excerptEnds([region(800, -1, 'forward'), region(4000, -1, 'inverse')], 4020, 9000)).toEqual([800, 4020]);
  });

  test('a fault leaves the trace up to it', async () => {
    const { trace } = await traceOf('@: begin doomed\nmovs r0, #1\nudf #0\n@: end doomed');
    expect([trace.steps.addresses.length, trace.regions[0].end]).toEqual([1, undefined]);
  });
});

test('values are read from registers, groups, lanes and memory, by the sign of their type', async () => {
  const { trace } = await traceOf(`
      ldr r0, =0xfffe0003
      mvn r1, #0
      push {r0, r1}
      @: let word: i32 = r0
      @: let unsigned: u32 = r0
      @: let pair: i64 = r1:r0
      @: let lane: i16 = r0.hi
      @: let byte: i8 = [sp, #2]
      @: let long: i64 = [sp]
      @: let wrapped: u8 = r0.lo + 255
      @: let unmapped: i32 = [r0]
      add sp, #8
      bx lr`);
  const word = -0x1fffd;
  expect(named(trace.values)).toEqual({
    word,
    unsigned: 0xfffe0003,
    pair: word,
    lane: -2,
    byte: -2,
    long: word,
    wrapped: 2,
  });
});

describe('registers', () => {
  const SUM = `
      ldi r18, 1
      ldi r19, 2      ;: let a: u16 = r19:r18
      movw r24, r18
      add r24, r18
      adc r25, r19    ;: let result: u16 = r25:r24
      clr r18
      ret`;

  test('a name holds until one of its registers is written', async () => {
    const { trace } = await traceOf(SUM, 'avr');
    expect([1, 2, 5, 6].map((position) => named(heldValues(trace, position)))).toEqual([
      {},
      { a: 0x201 },
      { a: 0x201, result: 0x402 },
      { result: 0x402 },
    ]);
  });

  test('a word is forming from its first byte until it is named', async () => {
    const { trace } = await traceOf(SUM, 'avr');
    const formingAt = (position) => formingValues(trace, position, heldValues(trace, position)).map(({ name }) => name);
    expect([0, 1, 2, 3, 4, 5].map(formingAt)).toEqual([[], ['a'], [], ['result'], ['result'], []]);
  });

  test('a lifetime runs from the write to the last read, and steps towards a value share its name', async () => {
    const { trace } = await traceOf(SUM, 'avr');
    const lifetimes = lifetimesIn(trace, [18, 19, 24], { from: 0, to: 7 });
    expect(lifetimes.map(({ register, name, start, end }) => [register, name, start.position, end.position])).toEqual([
      [18, 'a', 1, 4],
      [19, 'a', 2, 5],
      [24, 'result', 3, 7],
    ]);
  });
});

describe('a listing', () => {
  const SOURCE = String.raw`
.macro twice r
    .rept 2
    adds \r, #1   @ one more
    .endr
.endm
.macro both
    @ The first.
    twice r0      @: let x: u32 = r0
    twice r1
.endm
    .rept 2
    both
    .endr
    bx lr`;

  async function load() {
    const { program, trace } = await traceOf(SOURCE);
    return { trace, listing: new Lister(program, () => SOURCE).list(trace.steps) };
  }

  test('unfolds each macro call in place, with comments and without annotations', async () => {
    const { listing } = await load();
    const body = ['  adds \\r, #1 @ one more', '  adds \\r, #1 @ one more'];
    const both = ['both', ' @ The first.', ' twice r0', ...body, ' twice r1', ...body];
    const shown = listing.map(({ depth, code, comment }) => ' '.repeat(depth) + `${code} ${comment}`.trim());
    expect(shown).toEqual([...both, ...both, 'bx lr']);
    expect(listing[6].disassembly).toBe('adds r1, #1');
  });

  test.each([
    ['leaves out a literal pool', 'b 1f\n.short 0, 0xf000\n1: nop\nbx lr', ['b', 'nop', 'bx']],
    ['keeps code that was jumped over', 'b 1f\nmovw r0, #1\n1: bx lr', ['b', 'movw', 'bx']],
  ])('%s', async (_, source, mnemonics) => {
    const { program, trace } = await traceOf(source);
    const listing = new Lister(program, () => source).list(trace.steps);
    expect(listing.flatMap(({ disassembly }) => disassembly?.match(/\w+/)[0] ?? [])).toEqual(mnemonics);
  });

  test('names the lines of a source that is missing', async () => {
    const { program, trace } = await traceOf('nop\nbx lr');
    const listing = new Lister(program, () => undefined).list(trace.steps);
    expect(listing.map(({ code }) => code)).toEqual(['snippet.s:1', 'nop', 'snippet.s:2', 'bx lr']);
  });

  test('says where the innermost macro ends', async () => {
    const { listing, trace } = await load();
    expect([0, 1, 2, 8, 9].map((position) => macroSpanAt(listing, trace, position).to)).toEqual([2, 2, 4, 9, 9]);
  });
});

test.each(['cortex-m3', 'avr'])(
  'on the %s, the steps store each byte of a transformed array as often as they load it',
  async (cpu) => {
    const { steps, values } = record(await Kernel.load('dilithium/ntt/barrett-ct', { cpu })).trace;
    const start = Number(values.find(({ name }) => name === 'a').value);
    const countsOf = (sizes) => {
      const counts = Array(1024).fill(0);
      sizes.forEach((size, step) => {
        const offset = steps.dataAddresses[step] - start;
        if (offset >= 0 && offset < counts.length) for (let byte = 0; byte < size; byte++) counts[offset + byte]++;
      });
      return counts;
    };
    expect(Math.min(...countsOf(steps.storedBytes))).toBeGreaterThan(1);
    expect(countsOf(steps.loadedBytes)).toEqual(countsOf(steps.storedBytes));
  },
);
