// Real signatures almost never reach the edges of the rounding functions, so those are called on their own.

import { describe, expect, test } from 'vitest';
import { link } from '../../elf/index.ts';
import { findBoard, Program } from '../../machine/index.ts';
import { dilithium, modular } from '../../reference/index.ts';
import { loadCompiled } from '../compiled.ts';

const { N, Q } = dilithium;
const roots = ['decompose', 'subtract_from_lows', 'make_hints', 'use_hints'].map((name) => `ml_dsa_${name}`);

describe.each([
  { cpu: 'cortex-m3', LEVEL: 44, LOW_BYTES: 4, gamma2: 95232, beta: 78 },
  { cpu: 'cortex-m3', LEVEL: 65, LOW_BYTES: 4, gamma2: 261888, beta: 196 },
  { cpu: 'avr', LEVEL: 44, LOW_BYTES: 3, gamma2: 95232, beta: 78 },
  { cpu: 'avr', LEVEL: 87, LOW_BYTES: 3, gamma2: 261888, beta: 120 },
  { cpu: 'cortex-m3', LEVEL: 87, LOW_BYTES: 4, TUNED: 1, gamma2: 261888, beta: 120 },
  { cpu: 'avr', LEVEL: 44, LOW_BYTES: 3, TUNED: 1, gamma2: 95232, beta: 78 },
])('rounding at level $LEVEL on $cpu, case %#', async ({ cpu, gamma2, beta, ...defines }) => {
  const { LOW_BYTES, TUNED } = defines;
  const board = findBoard(cpu);
  const object = await loadCompiled('native/schemes/ml-dsa/rounding.c', board, defines);
  const program = await Program.load(link([object], { board, roots }), board);
  const highParts = (Q - 1) / (2 * gamma2);

  /** FIPS 204 Algorithm 36. */
  function decompose(w) {
    const r = modular.mod(w, Q);
    const low = gamma2 - modular.mod(gamma2 - r, 2 * gamma2);
    return r - low === Q - 1 ? { high: 0, low: low - 1 } : { high: (r - low) / (2 * gamma2), low };
  }
  const filled = (values) => Int32Array.from({ length: N }, (_, index) => values[index % values.length]);
  const decomposed = (w) => program.call('ml_dsa_decompose', [new Uint8Array(N * LOW_BYTES), w]).buffers;
  /** Around each multiple of gamma2, in the lowest and the highest range that an inverse transform returns. */
  const edges = [-1, 0, 1, 2].flatMap((offset) =>
    [-Q, TUNED ? 0 : 3 * Q].map((base) => {
      const all = Array.from({ length: 2 * highParts + 1 }, (_, i) => base + i * gamma2 + offset);
      return filled(all.filter((each) => !TUNED || Math.abs(each) <= (3 * Q) / 4));
    }),
  );

  test('finds the high part on both sides of every edge', () => {
    for (const w of edges) expect(decomposed(w)[1]).toEqual(w.map((each) => decompose(each).high));
  });

  test('moves it as a hint says', () => {
    const positions = Uint8Array.from({ length: 100 }, (_, index) => index);
    const hinted = ({ high, low }) => modular.mod(high + (low > 0 ? 1 : -1), highParts);
    for (const w of edges) {
      const args = [w, positions, { kind: 'integer', value: 100n, bytes: 1 }];
      expect(program.call('ml_dsa_use_hints', args).buffers[0]).toEqual(
        w.map((each, index) => (index < 100 ? hinted(decompose(each)) : decompose(each).high)),
      );
    }
  });

  test('rejects r0 exactly from gamma2 - beta on', () => {
    const isRejected = (w, cs2) =>
      program.call('ml_dsa_subtract_from_lows', [decomposed(filled([w]))[0], new Int32Array(N).with(-1, cs2)], {
        returns: 'u8',
      }).value;
    for (const middle of [0, 2 * gamma2]) {
      const inside = gamma2 - beta - 1;
      const answers = [1, -1].flatMap((sign) => [0, -sign].map((cs2) => isRejected(middle + sign * inside, cs2)));
      expect(answers).toEqual([0, 1, 0, 1]);
    }
  });

  test('hints exactly where ct0 changes the high part', () => {
    const cases = [0, 1, highParts - 1].flatMap((high) =>
      [-1, 1].flatMap((sign) =>
        [-1, 0, 1].map((step) => [2 * gamma2 * high + sign * 1000, sign * (gamma2 - 1000) + step]),
      ),
    );
    const [w, ct0] = [0, 1].map((column) => filled(cases.map((each) => each[column])));
    const wanted = [...w].map((each, index) => Number(decompose(each).high !== decompose(each + ct0[index]).high));
    const args = [new Uint8Array(N / 8), decomposed(w)[0], ct0];
    const { value, buffers } = program.call('ml_dsa_make_hints', args, { returns: 'u16' });
    expect(wanted.map((_, index) => (buffers[0][index >> 3] >> (index & 7)) & 1)).toEqual(wanted);
    expect(value).toBe(wanted.filter(Boolean).length);
  });
});
