import { expect, test, vi } from 'vitest';
import { Machines } from './machines.ts';
import { Runner } from './runner.ts';

const IDS = ['dilithium/modmul/barrett-approx', 'dilithium/modmul/montgomery-ct'];
const request = (input, ids = IDS) => ({ machines: ids.map((id) => ({ id, cpu: 'cortex-m3' })), input, seed: 1 });

/** What leaves a worker is copied. */
class CopyingMachines extends Machines {
  seek(...args) {
    return structuredClone(super.seek(...args));
  }
}

async function openRunner() {
  const runner = new Runner(async () => new CopyingMachines());
  runner.open(request({ a: 5, b: 7 }));
  await vi.waitUntil(() => runner.getSnapshot().sides.length > 0, { timeout: 10_000 });
  const positions = () => expect.poll(() => runner.getSnapshot().sides.map(({ state }) => state.instructions));
  return { runner, positions, lengths: runner.getSnapshot().sides.map(({ recording }) => recording.end.position) };
}

test('steps made faster than the worker answers are all counted', async () => {
  const { runner, positions } = await openRunner();
  for (let step = 0; step < 9; step++) runner.step(1);
  await positions().toEqual([9, 9]);
});

test('stepping back undoes stepping, also past the end of the shorter run', async () => {
  const { runner, positions, lengths } = await openRunner();
  runner.step(1000);
  await positions().toEqual(lengths);
  runner.step(-1);
  await positions().toEqual([lengths[0], lengths[1] - 1]);
  runner.step(-1000);
  await positions().toEqual([0, 0]);
});

test('stepping over a macro takes each machine to the end of its own', async () => {
  const { runner, positions } = await openRunner();
  runner.seek(10);
  runner.stepOver('macro');
  const [barrett, montgomery] = runner.getSnapshot().sides.map(({ recording }) => recording.trace);
  // Montgomery's is then in the macro that forms the whole product.
  const product = montgomery.values.find(({ name }) => name === 'product_high');
  await positions().toEqual([barrett.regions.at(-1).end.position, product.position]);
});

test('stepping over a kind of region goes to its ends, forwards and backwards', async () => {
  const { runner, positions, lengths } = await openRunner();
  const ends = runner.getSnapshot().sides.map(({ recording }) => recording.outline.at(-1).end.position);
  runner.stepOver('modmul');
  await positions().toEqual(ends);
  runner.stepOver('modmul');
  await positions().toEqual(lengths);
  runner.stepBackOver('modmul');
  await positions().toEqual(ends);
});

test('in a race, each machine gets as far as the shared clock allows', async () => {
  const { runner, positions, lengths } = await openRunner();
  runner.seekCycle(20);
  await positions().toEqual([lengths[0], 15]);
  expect(runner.getSnapshot().sides.map(({ state }) => state.cycles)).toEqual([20, 20]);
});

test('new inputs keep the place in the run, and new code starts again', async () => {
  const { runner, positions } = await openRunner();
  runner.seek(4);
  runner.open(request({ a: 6, b: 7 }));
  await expect.poll(() => runner.getSnapshot().sides[0].state.registers[0]).toBe(6);
  await positions().toEqual([4, 4]);
  runner.open(request({ a: 6, b: 7 }, ['dilithium/modmul/barrett-floor', IDS[1]]));
  await positions().toEqual([0, 0]);
});

test('new inputs bring a new trace, but not the listing that the page has', async () => {
  const { runner } = await openRunner();
  const [{ recording: before }] = runner.getSnapshot().sides;
  runner.open(request({ a: 6, b: 7 }));
  await vi.waitUntil(() => runner.getSnapshot().sides[0].recording.trace !== before.trace);
  expect(runner.getSnapshot().sides[0].recording.listing).toBe(before.listing);
});

test('an input that one machine refuses leaves both runs as they were', async () => {
  const { runner, positions } = await openRunner();
  runner.open(request({ a: 2 ** 31 - 1, b: 7 }));
  await expect.poll(() => runner.getSnapshot().problem).toMatch(/outside its range/);
  runner.step(1);
  await positions().toEqual([1, 1]);
  expect(runner.getSnapshot().sides.map(({ state }) => state.registers[0])).toEqual([5, 5]);
});

test('a survey leaves the machines where they are, and lets steps through', async () => {
  const { runner, positions } = await openRunner();
  const inputs = Array.from({ length: 120 }, (_, a) => ({ a, b: 3 }));
  runner.seek(3);
  const surveying = runner.survey({ id: IDS[0], cpu: 'cortex-m3' }, inputs);
  runner.step(1);
  const samples = await surveying;
  expect(samples.map(({ outputs }) => outputs.r % 8380417)).toEqual(inputs.map(({ a }) => 3 * a));
  runner.step(1);
  await positions().toEqual([5, 5]);
  expect(runner.getSnapshot().sides[0].state.registers[0]).toBe(5);
});

test('a survey that is no longer wanted stops', async () => {
  const { runner } = await openRunner();
  await expect(runner.survey({ id: IDS[0], cpu: 'cortex-m3' }, [{}], AbortSignal.abort())).rejects.toThrow(/abort/);
});

test("a user's function that never returns can be cancelled, and the run before it stays", async () => {
  const { runner, lengths } = await openRunner();
  const maxCycles = 1e13;
  const files = [{ name: 'f.s', text: '.syntax unified\n.thumb\n.global f\nf: adds r0, #1\nb f\n' }];
  const work = { files, call: { file: 'f.s', symbol: 'f', args: [], maxCycles } };
  runner.subscribe(() => runner.getSnapshot().progress && runner.cancel());
  runner.open({ machines: [{ id: 'f', cpu: 'cortex-m3', work, maxCycles }], input: {}, seed: 1 });
  await vi.waitUntil(() => runner.getSnapshot().isCancelled, { timeout: 20_000 });
  expect(runner.getSnapshot().sides.map(({ recording }) => recording.end.position)).toEqual(lengths);
});
