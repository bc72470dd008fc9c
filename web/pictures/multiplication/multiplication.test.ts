import { describe, expect, test } from 'vitest';
import { assemble, CATALOG, findEntry, Kernel, record } from '../../../library/index.ts';
import { drawInputs, operandsOf } from '../survey/draws.ts';
import { viewsFor } from '../views.ts';
import { gridsOf } from './byte-products.ts';
import { lowWordRows, partialProductRows } from './columns.ts';
import { dropsProducts, sitesOf } from './methods.ts';
import { explain } from './multiplication.ts';
import { linesOf } from './number-line.ts';
import { firstWrong, ratio, termsIn } from './terms.ts';

const SINGLE = CATALOG.filter(({ picture }) => picture === 'multiplication');
const TRANSFORMS = CATALOG.filter(({ picture }) => picture === 'butterflies');
/** Their butterflies multiply and accumulate, and leave the reduction for later. */
const UNREDUCED = ['fnt257/ntt/ahks22', 'fnt257/intt/ahks22'];
/** Their products carry an offset or a sign that only the whole butterfly undoes. */
const isBytewise = ({ cpu, variant }) => cpu === 'avr' && ['tuned', 'compact'].includes(variant.name);
const everyNth = (items, n) => items.filter((_, index) => index % n === 0);

/** The rows of a sum in columns add up to its last, digit for digit. */
function expectColumnsToAddUp(recording, multiplication) {
  const { method, bits, sign, a, scaled, h } = multiplication;
  const valueOf = ({ fields }) =>
    fields.reduce((sum, { value, from, bits }) => sum + (BigInt.asUintN(bits, value) << BigInt(from)), 0n);
  if (method === 'montgomery') {
    const [p, multiple, sum] = lowWordRows(multiplication).map(valueOf);
    expect(BigInt.asUintN(2 * bits, p + sign * multiple)).toBe(sum);
    expect(BigInt.asUintN(bits, sum)).toBe(0n);
  } else if (dropsProducts(recording)) {
    const rows = partialProductRows(multiplication);
    const R = 1n << BigInt(bits);
    expect(
      firstWrong(
        rows.flatMap(({ sources }) => sources),
        Infinity,
      ),
    ).toBeUndefined();
    expect(rows.reduce((sum, { loss = 0 }) => sum + loss, 0)).toBeCloseTo(
      ratio(a.value * scaled.value - h.value * R, R),
      4,
    );
  }
}

function expectExplained(recording, site) {
  const multiplication = explain(recording, site);
  expect(multiplication).toBeDefined();
  expect(firstWrong(termsIn(multiplication.equations), Infinity)).toBeUndefined();
  const places = linesOf(multiplication).flatMap(({ point, jump = point }) => [point.at, jump.at]);
  expect(places.filter((at) => !(at >= 0 && at <= 1))).toEqual([]);
  expectColumnsToAddUp(recording, multiplication);
  return multiplication;
}

/** Each cell holds what the machine left in r1:r0, and no two share a place. */
function expectByteProducts(kernel, recording, site) {
  const { machine } = kernel.program;
  const grids = gridsOf(recording, site);
  expect(grids.length).toBeGreaterThan(0);
  for (const { products } of grids) {
    expect(new Set(products.map(({ row, column }) => `${row} ${column}`)).size).toBe(products.length);
    for (const { position, value = NaN } of products) {
      machine.seek(position);
      const [low, high] = machine.state().registers;
      expect((value + 65536) % 65536).toBe(256 * high + low);
    }
  }
}

describe.each(SINGLE)('$id on $cpu', ({ id, cpu, operation }) => {
  test('is drawn as the machine ran it, for every kind of operand', async () => {
    const kernel = await Kernel.load(id, { cpu });
    for (const input of everyNth(drawInputs(operandsOf([record(kernel)])), 200)) {
      const recording = record(kernel, { input });
      const [site] = sitesOf(recording);
      if (cpu === 'avr') expectByteProducts(kernel, recording, site);
      if (operation.modulus)
        expect(expectExplained(recording, site).result.value).toBe(BigInt(recording.ending.verdict.outputs.r));
      expect(viewsFor(recording)[0].name).toBe(operation.modulus ? 'Formula' : 'Bytes');
    }
  });
});

test.each(TRANSFORMS)('the multiplications in the butterflies of $id on $cpu are explained', async (entry) => {
  const { id, cpu } = entry;
  const kernel = await Kernel.load(id, { cpu });
  const recording = record(kernel, { maxCycles: 6000 });
  const isOffered = viewsFor(recording).some(({ name }) => name === 'Formula');
  expect(isOffered).toBe(sitesOf(recording).length > 0);
  const { regions } = recording.trace;
  const inButterflies = regions.filter(
    ({ kind, end, parent }) => kind === 'modmul' && end && regions[parent]?.kind === 'butterfly',
  );
  expect(sitesOf(recording).length).toBe(UNREDUCED.includes(id) || isBytewise(entry) ? 0 : inButterflies.length);
  for (const site of everyNth(sitesOf(recording), 17)) expectExplained(recording, site);
  if (isOffered && cpu === 'avr') expectByteProducts(kernel, recording, sitesOf(recording)[1]);
});

test.each([
  ['dilithium/modmul/barrett-floor', 'cortex-m3', 'barrett', []],
  ['dilithium/modmul/barrett-approx', 'avr', 'barrett', ['Partial products', 'Bytes']],
  ['dilithium/modmul/montgomery-vt', 'cortex-m3', 'montgomery', ['Low word']],
  ['kyber/modmul/plantard', 'cortex-m3', 'plantard', []],
  ['dilithium/modmul/tuned', 'cortex-m3', 'fraction', []],
  ['kyber/modmul/lookup', 'avr', 'folding', ['Bytes']],
  ['dilithium/modmul/tuned', 'avr', 'folding', ['Bytes']],
])('the names in %s on %s say that it is %s', async (id, cpu, method, ownViews) => {
  const recording = { ...record(await Kernel.load(id, { cpu })), id: 'some/other/name' };
  expect(explain(recording, sitesOf(recording)[0]).method).toBe(method);
  expect(viewsFor(recording).map(({ name }) => name)).toEqual([
    'Formula',
    'Number line',
    ...ownViews,
    'Error',
    'Timing',
  ]);
});

test('a multiplication that lacks a name is offered no picture of its method', async () => {
  const recording = record(await Kernel.load('dilithium/modmul/barrett-approx', { cpu: 'cortex-m3' }));
  const values = recording.trace.values.filter(({ name }) => name !== 'product_low');
  expect(viewsFor({ ...recording, trace: { ...recording.trace, values } }).map(({ name }) => name)).toEqual(['Timing']);
});

test('two butterflies in one word each multiply their own half', async () => {
  const a = Array.from({ length: 256 }, (_, index) => index);
  const recording = record(await Kernel.load('kyber/ntt/plantard', { cpu: 'cortex-m4' }), { input: { a } });
  const sites = sitesOf(recording).slice(0, 2);
  const bottoms = sites
    .map(({ parent }) => recording.trace.regions[parent].keys)
    .map(({ index, span }) => BigInt(index + span));
  expect(sites.map((site) => expectExplained(recording, site).a.value)).toEqual(bottoms);
});

test.each([
  ['barrett', { 'b′': 13n, h: 5n, p: 91n, m: 85n, r: 6n }],
  ['montgomery', { bR: 3n, p: 39n, k: 9n, r: 6n }],
])('%s on the blackboard gives the example in its source', async (name, expected) => {
  const recording = record(await Kernel.load(`blackboard/modmul/${name}`, { cpu: 'cortex-m3' }), {
    input: { a: 13, b: 7 },
  });
  const { equations } = explain(recording, sitesOf(recording)[0]);
  expect(Object.fromEntries(equations.map(({ term }) => [term.symbol, term.value]))).toEqual(expected);
});

test.each([
  ['dilithium/modmul/barrett-approx', 'cortex-m3', 'asr   \\a, \\a, #16', 'asr   \\a, \\a, #15', 'h'],
  ['dilithium/modmul/barrett-approx', 'cortex-m3', 'mul   \\p, \\a, \\b', 'add   \\p, \\a, \\b', 'p'],
  ['dilithium/modmul/barrett-floor', 'cortex-m3', 'mls ', 'mla ', 'r'],
  ['dilithium/modmul/barrett-floor', 'cortex-m3', '=Q ', '=Q+2 ', 'q'],
  ['dilithium/modmul/montgomery-vt', 'cortex-m3', '=NEG_Q_INVERSE', '=NEG_Q_INVERSE+2', '−1/q'],
  ['dilithium/modmul/montgomery-vt', 'cortex-m3', 'mul   \\k', 'add   \\k', 'k'],
  ['dilithium/modmul/montgomery-ct', 'avr', 'Q_INVERSE >> 24', 'Q_INVERSE >> 23', 'k'],
  ['dilithium/modmul/tuned', 'cortex-m3', '\\a, #8', '\\a, #9', 'c'],
  ['dilithium/modmul/tuned', 'cortex-m3', '\\t, asr #8', '\\t, asr #7', 'f'],
  ['dilithium/modmul/tuned', 'cortex-m3', 'asr #10', 'asr #11', 'r'],
  ['kyber/modmul/plantard', 'cortex-m3', '\\r, asr #16', '\\r, asr #15', 'g'],
  ['kyber/ntt/plantard', 'cortex-m4', 'plantard_half b, t, \\bottom', 'plantard_half t, t, \\bottom', 'f'],
  ['dilithium/modmul/montgomery-ct', 'cortex-m0plus', '\\h, \\h, #16', '\\h, \\h, #15', 'p'],
  ['wide/modmul/montgomery', 'cortex-m4', 'am0, i_hi', 'am0, i_lo', 'k'],
  ['dilithium/modmul/tuned', 'avr', 'add   \\low, PAIR', 'sub   \\low, PAIR', 's'],
  ['dilithium/modmul/tuned', 'avr', 'MINUS_32, -32', 'MINUS_32, -31', 'r'],
  ['kyber/modmul/solinas', 'avr', 'sub   SUM+1, NIBBLE', 'add   SUM+1, NIBBLE', 'p₂'],
])('%s on %s with "%s" changed to "%s" first goes wrong at %s', async (id, cpu, from, to, symbol) => {
  const { board, sources } = await Kernel.load(id, { cpu });
  const edited = assemble(findEntry(id, cpu).source, {
    board,
    read: (path) => sources.get(path)?.replaceAll(from, to),
  });
  const recording = record(await Kernel.load(id, { cpu, replace: [edited] }), { seed: 2 });
  const terms = termsIn(explain(recording, sitesOf(recording)[0]).equations);
  const wrong = firstWrong(terms, Infinity);
  expect(wrong.symbol).toBe(symbol);
  expect(firstWrong(terms, wrong.position - 1)).toBeUndefined();
});
