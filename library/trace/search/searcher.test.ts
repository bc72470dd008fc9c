import { describe, expect, test } from 'vitest';
import { loadSnippet } from '../../machine/snippet.testing.ts';
import { atOnce } from '../../slices.ts';
import { addressesOf, Searcher } from '../index.ts';

const SPIN = 3_500_000;

/** It stores at positions 1 and 2, loads at 3, spins, and then stores a zero over a zero and a new value beside it. */
const SOURCE = `movs r2, #7
    strb r2, [r0]
    strd r2, r2, [r0, #8]
    ldrb r3, [r0, #1]
    movw r1, #${SPIN & 0xffff}; movt r1, #${SPIN >> 16}; movs r3, #0
    spin: subs r1, #1; bne spin
    after: strb r3, [r0, #2]
    strb r2, [r0, #3]
    bx lr`;
const AFTER = 7 + 2 * SPIN;

async function open(source, cpu) {
  const program = await loadSnippet(source, { cpu });
  const [buffer] = program.enter('f', [new Uint8Array(16)]);
  const { instructions: length } = program.finish();
  const searcher = await Searcher.of(program, length);
  const find = (wanted, from, direction) => atOnce(searcher.find(wanted, from, direction))?.position;
  const watching = (on, offset, bytes = 1) => ({ watchpoints: [{ on, address: buffer + offset, bytes }] });
  return { program, searcher, length, find, watching };
}

describe('in a run of seven million instructions', async () => {
  const { program, searcher, length, find, watching } = await open(SOURCE, 'cortex-m3');
  const at = (label) => ({ addresses: addressesOf(program, label) });

  test('breakpoints are met in both directions, but not where the search starts', () => {
    expect([find(at('after'), 0, 'forwards'), find(at('after'), AFTER, 'forwards')]).toEqual([AFTER, undefined]);
    expect([find(at('f'), length, 'backwards'), find(at('f'), 0, 'backwards')]).toEqual([0, undefined]);
    expect([find(at('spin'), length, 'backwards'), find(at('spin'), 7, 'forwards')]).toEqual([AFTER - 2, 9]);
  });

  test('an access is found however far away it is, even if it leaves the value as it was', () => {
    expect(find(watching('write', 2), 2, 'forwards')).toBe(AFTER);
    expect(find(watching('write', 0), length, 'backwards')).toBe(1);
    expect(find(watching('write', 15), length, 'backwards')).toBe(2);
    expect(find(watching('read', 0, 16), length, 'backwards')).toBe(3);
    expect(find(watching('write', 3), 0, 'forwards')).toBe(AFTER + 1);
    expect(find({ register: 2 }, length, 'backwards')).toBe(0);
    expect(find(watching('write', 1), length, 'backwards')).toBeUndefined();
  });

  test('a watchpoint leaves the run to translated code', () => {
    const slices = [...searcher.find(watching('write', 1), 0, 'forwards')];
    // Step logs would fill up every few thousand instructions.
    expect(slices.length).toBeLessThanOrEqual(Math.ceil(length / 2 ** 20));
  });

  test('of more watchpoints than the emulator has, the nearest wins', () => {
    const watchpoints = [0, 4, 5, 6, 7, 9, 1, 1, 1, 2].flatMap((offset) => watching('write', offset).watchpoints);
    const starts = [
      [0, 'forwards'],
      [1, 'forwards'],
      [length, 'backwards'],
      [AFTER, 'backwards'],
    ];
    expect(starts.map((start) => atOnce(searcher.find({ watchpoints }, ...start)))).toEqual([
      { position: 1, watchpoint: 0 },
      { position: 2, watchpoint: 5 },
      { position: AFTER, watchpoint: 9 },
      { position: 2, watchpoint: 5 },
    ]);
  });

  test('the nearer of a breakpoint and a watchpoint wins', () => {
    const both = { ...at('spin'), ...watching('write', 0, 16) };
    const starts = [
      [0, 'forwards'],
      [2, 'forwards'],
      [length, 'backwards'],
      [AFTER, 'backwards'],
    ];
    expect(starts.map((start) => find(both, ...start))).toEqual([1, 7, AFTER + 1, AFTER - 2]);
  });
});

test('on AVR, pointers and the highest register are followed', async () => {
  const { find, watching, length } = await open('movw r30, r24\nstd Z+5, r1\nldd r0, Z+5\nnop\nret', 'avr');
  const wanted = [{ register: 31 }, watching('write', 5), watching('read', 5), watching('write', 4)];
  expect(wanted.map((each) => find(each, length, 'backwards'))).toEqual([0, 1, 2, undefined]);
});

test('a line stands for the start of each of its expansions', async () => {
  const program = await loadSnippet('\n.macro twice\nnop\nnop\n.endm\n.rept 2\ntwice\n.endr\nbx lr', {
    cpu: 'cortex-m3',
  });
  const start = program.addressOf('f');
  const places = ['snippet.s:7', 'snippet.s:4', 'f', `0x${(start + 3).toString(16)}`, 'pet.s:7', '0x4', 'g'];
  const offsets = places.map((place) => addressesOf(program, place).map((address) => address - start));
  expect(offsets).toEqual([[0, 4], [2, 6], [0], [2], [], [], []]);
});
