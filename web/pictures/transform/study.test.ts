import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { assemble, findEntry, Kernel, record, reference } from '../../../library/index.ts';
import { factorsOf } from './factors.ts';
import { layoutOf, viewportAround } from './network-layout.ts';
import { studiesOf } from './studies.testing.ts';

async function studyOf(id, edit) {
  const options = { cpu: 'cortex-m3' };
  const kernel = await Kernel.load(id, options);
  if (!edit) return studiesOf(record(kernel))[0];
  let isChanged = false;
  const read = (path) => {
    const source = readFileSync(path, 'utf8');
    const changed = source.replace(...edit);
    isChanged ||= changed !== source;
    return changed;
  };
  const edited = assemble(findEntry(id, options.cpu).source, { board: kernel.board, read });
  expect(isChanged, `no source of ${id} contains ${edit[0]}`).toBe(true);
  return studiesOf(record(await Kernel.load(id, { ...options, replace: [edited] })))[0];
}

test.each([
  ['an instruction', 'blackboard/ntt8', ['sub   x\\j, x\\i, t', 'add   x\\j, x\\i, t'], 'output', 0],
  ['a twiddle', 'blackboard/ntt8', ['4,    W2, W1, W3', '4,    W2, W1, 7'], 'twiddle', 11],
  ['only the sign of a twiddle', 'blackboard/ntt4', ['W2, W1, W3', '-W2, W1, W3'], 'twiddle', 0],
  ['the first twiddle of a cyclic transform', 'blackboard/ntt8', ['one_layer 0, W0', 'one_layer 0, W2'], 'twiddle', 0],
  ['a store', 'blackboard/ntt8', ['store 0, 1\n', 'store 0\n'], 'input', 8],
  ['the number of butterflies', 'blackboard/ntt8', ['one_layer 3, W0', ''], 'input', 4],
  ['a pair', 'blackboard/ntt4', ['\\layer+1, 2, 3', '\\layer+1, 1, 2'], 'place', 3],
  ['a shift in a cyclic inverse', 'fnt257/intt', ['\\layer+2, 2, 6, 4', '\\layer+2, 2, 6, 3'], 'twiddle', 522],
])('changing %s marks the first wrong butterfly', async (_, id, edit, kind, order) => {
  const { fault } = await studyOf(id, edit);
  expect([fault.kind, fault.butterfly.order]).toEqual([kind, order]);
});

test('a wrong butterfly spoils those that it feeds, and no others', async () => {
  const { fault } = await studyOf('blackboard/ntt8', ['one_layer 1, W0', 'one_layer 1, W1']);
  expect([...fault.spoiled].map(({ order }) => order)).toEqual([1, 5, 6, 7, 9, 10, 11]);
});

test('a modulus that the reference lacks is judged by the root that most twiddles agree with', async () => {
  // Modulo 41, 3 is an eighth root of unity.
  const study = await studyOf('blackboard/ntt8', [/Q, 17|W1, 2/g, (old) => (old === 'W1, 2' ? 'W1, 3' : 'Q, 41')]);
  expect([...factorsOf(study, 41).values()].map(({ needed }) => needed)).toEqual([
    1, 1, 1, 1, 1, 1, 9, 9, 1, 9, 3, -14,
  ]);
});

/** The recording of a user's own NTT, which names no passes and has no reference to be judged by. */
function ownTransform({ q, root, layers }, wrongOrder) {
  const zetas = reference.ntt.zetas({ q, root, layers });
  const a = Array.from({ length: 2 ** layers }, (_, index) => index);
  const [regions, values] = [[], []];
  const at = (position) => ({ position, cycle: position });
  for (let layer = 0, span = a.length / 2; span >= 1; layer++, span /= 2) {
    for (const index of [...a.keys()].filter((each) => !(each & span))) {
      const region = regions.length;
      const twiddle = zetas[2 ** layer + Math.floor(index / (2 * span))] + Number(region === wrongOrder);
      const [top, bottom] = [a[index], a[index + span]];
      [a[index], a[index + span]] = [(top + bottom * twiddle) % q, (top - bottom * twiddle) % q];
      const keys = { layer, index, span, modulus: q };
      regions.push({ kind: 'butterfly', keys, start: at(2 * region), end: at(2 * region + 2), parent: -1 });
      for (const [name, value] of Object.entries({
        top,
        bottom,
        twiddle,
        top_out: a[index],
        bottom_out: a[index + span],
      })) {
        values.push({ name, value: BigInt(value), type: { bits: 32 }, region, ...at(2 * region + 1) });
      }
    }
  }
  const steps = { addresses: Array(2 * regions.length), cycles: [2 * regions.length] };
  return { trace: { regions, values, steps }, ending: { verdict: { correct: true, hasNoReference: true } } };
}

test("a user's own transform is judged by whichever root it has, even if its last twiddle is wrong", () => {
  const ring = { q: 12289, root: reference.modular.power(11, (12288 / 128) * 37, 12289), layers: 6 };
  const [right] = studiesOf(ownTransform(ring));
  expect([right.fault, right.passes[0].groups.map(({ wires }) => wires)]).toEqual([undefined, [[...Array(64).keys()]]]);
  expect(studiesOf(ownTransform(ring, 191))[0].fault).toMatchObject({ kind: 'twiddle', butterfly: { order: 191 } });
});

test('an inverse may join part of one tree and then split another', async () => {
  const { factors } = await studyOf('fnt257/intt');
  const trees = new Set([...factors.values()].map(({ tree }) => tree));
  expect([...trees].map(({ degree, isCyclic, joins }) => [degree, isCyclic, joins])).toEqual([
    [8, true, false],
    [256, false, true],
  ]);
});

test('merged layers come in groups', async () => {
  const { passes } = await studyOf('kyber/ntt/plantard');
  expect(passes.map(({ name, groups }) => [name, groups.length, groups[0].wires.length])).toEqual([
    ['layers 0–2', 32, 8],
    ['layers 3–5', 32, 8],
    ['layer 6', 128, 2],
  ]);
});

test('at any zoom, both wires of the chosen butterfly are in view, and a pointer on them finds it', async () => {
  const study = await studyOf('dilithium/intt');
  const lost = [8, 32, 256].flatMap((rows) =>
    study.butterflies.filter(({ column, top, bottom }) => {
      const room = { rows, width: 330, valuePixels: 70, twiddlePixels: 70 };
      const { y, wings, spotAt } = layoutOf(study, viewportAround(study, { column, wire: bottom }, room));
      const found = [top, bottom].map((wire) => spotAt(wings(column)[0], y(wire)));
      return found.some((spot, end) => spot.column !== column || spot.wire !== [top, bottom][end]);
    }),
  );
  expect(lost.length).toBe(0);
});
