import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  assemble,
  CATALOG,
  Exploration,
  findEntry,
  Kernel,
  record,
  reference,
  transformsOf,
} from '../../../library/index.ts';
import { factorsOf } from './factors.ts';
import { firstFault } from './faults.ts';
import { layoutOf, viewportAround } from './network-layout.ts';
import { spentBy } from './passes.ts';
import { studyAt } from './study.ts';

const { mod, multiply } = reference.modular;

const studiesOf = (recording) =>
  transformsOf(recording.trace).map(({ butterflies }) => studyAt(recording, butterflies[0].start.position + 1).study);

/** The first excerpt of each kind of transforming stage. Later ones run the same code. */
function stagesOf(kernel) {
  const exploration = new Exploration(kernel);
  const { outline } = exploration.recordingAt(0);
  const stages = ['forward', 'forward_reused', 'inverse'].flatMap(
    (kind) => outline.find((each) => each.kind === kind) ?? [],
  );
  return stages.map(({ start }) => exploration.recordingAt(start.position + 1));
}

function expectSound(study) {
  const { modulus: q, size, butterflies, layers, factors, passes, generations, array } = study;
  // A right result would hide a fault from the study, so this asks for it directly.
  expect(firstFault(study, factors, q)?.reason).toBeUndefined();
  expect(butterflies.length).toBe((layers.length * size) / 2);
  expect([...factors.values()].filter(({ twiddle, needed }) => mod(twiddle - needed, q) === 0).length).toBe(
    butterflies.length,
  );
  // Each root squares to the constant of the factor that it splits.
  const strays = [...factors.values()].filter(({ tree, split: { depth, node }, root }) => {
    const above = tree.splits[depth - 1]?.[node >> 1];
    if (depth > 0 && !above) return false;
    const constant = above ? factors.get(above.butterflies[0]).root * (node % 2 ? -1 : 1) : tree.isCyclic ? 1 : -1;
    return multiply(root, root, q) !== mod(constant, q);
  });
  expect(strays.length).toBe(0);
  expect(passes.flatMap(({ groups }) => groups.flatMap((group) => group.butterflies)).length).toBe(butterflies.length);
  expect(generations.map(({ samples }) => samples.length)).toEqual(generations.map(() => size));
  const { low, high } = array.contract.exit;
  expect(generations.at(-1).samples.filter(({ value }) => value < low || value > high)).toEqual([]);
}

describe.each(CATALOG.filter(({ picture }) => picture === 'butterflies'))('$id on $cpu', ({ id, cpu, operation }) => {
  test('has no wrong butterfly, and ends with the outputs and the multiplications of a plain run', async () => {
    const kernel = await Kernel.load(id, { cpu });
    const { outputs, regions } = kernel.run();
    const studies = studiesOf(record(kernel));
    for (const study of studies) expectSound(study);
    const ends = studies.map(({ generations }) =>
      generations
        .at(-1)
        .samples.toSorted((a, b) => a.wire - b.wire)
        .map(({ value }) => value),
    );
    expect(ends).toEqual(operation.outputs.map((name) => outputs[name]).filter(Array.isArray));
    const spent = studies.flatMap(({ passes }) => passes.map((pass) => spentBy(pass, Infinity).multiplying));
    expect(spent.reduce((sum, cycles) => sum + cycles)).toBe(regions.modmul + (regions.multiply ?? 0));
  });
});

/** Entries that link the same files for the same modulus differ only in how often they call them. */
const COMPOSITES = new Map(
  CATALOG.filter(({ picture }) => picture === 'stages').map((entry) => [
    `${entry.variant.links ?? entry.source} ${entry.operation.modulus}`,
    entry,
  ]),
);

test('no stage of a product has a wrong butterfly, whatever its modulus', async () => {
  const foreignModuli = new Set();
  for (const { id, cpu } of COMPOSITES.values()) {
    const kernel = await Kernel.load(id, { cpu });
    if (!kernel.program.annotations.some(({ statement }) => statement.kind === 'butterfly')) continue;
    for (const recording of stagesOf(kernel)) {
      for (const study of studiesOf(recording)) {
        expectSound(study);
        if (study.modulus !== recording.modulus) foreignModuli.add(study.modulus);
      }
    }
  }
  expect([...foreignModuli]).toEqual(expect.arrayContaining([257, 769, 3329, 7681]));
}, 240_000);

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
