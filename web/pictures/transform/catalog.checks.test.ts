// The transforms' pictures find nothing wrong in any kernel of the catalog.

import { describe, expect, test } from 'vitest';
import { CATALOG, Exploration, Kernel, record, reference } from '../../../library/index.ts';
import { firstFault } from './faults.ts';
import { spentBy } from './passes.ts';
import { studiesOf } from './studies.testing.ts';

const { mod, multiply } = reference.modular;

/** The first excerpt of each kind of transforming stage. Later ones run the same code. */
function stagesOf(kernel) {
  const exploration = new Exploration(kernel);
  const { outline } = exploration.recordingAt(0);
  const stages = ['forward', 'forward_reused', 'inverse'].flatMap(
    (kind) => outline.find((each) => each.kind === kind) ?? [],
  );
  return stages.map(({ start }) => exploration.recordingAt(start.position + 1));
}

function expectSound(study, id) {
  const { modulus: q, size, butterflies, layers, factors, passes, generations, array } = study;
  // A right result would hide a fault from the study, so this asks for it directly.
  expect(firstFault(study, factors, q)?.reason, id).toBeUndefined();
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
        expectSound(study, id);
        if (study.modulus !== recording.modulus) foreignModuli.add(study.modulus);
      }
    }
  }
  expect([...foreignModuli]).toEqual(expect.arrayContaining([257, 769, 3329, 7681]));
});
