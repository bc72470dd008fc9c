import { expect, test } from 'vitest';
import { loadFigures, measureFigures, Measurements, Pool } from './index.ts';

function poolOf(size, api?) {
  const workers = [];
  const start = () => {
    const worker = { api, isStopped: false, stop: () => (worker.isStopped = true) };
    workers.push(worker);
    return worker;
  };
  return { pool: new Pool(start, size), workers };
}

test('the task that is most urgent when a worker comes free goes next', async () => {
  const { pool } = poolOf(1);
  const urgencies = { a: 1, b: 2, c: 3 };
  const order = [];
  const task = (name) => async () => {
    order.push(name);
    urgencies.a = 9;
  };
  await Promise.all(['a', 'b', 'c'].map((name) => pool.run(task(name), () => urgencies[name])));
  expect(order).toEqual(['c', 'a', 'b']);
});

test('workers start only as they are needed, and a failed task frees its own', async () => {
  const { pool, workers } = poolOf(3);
  await expect(pool.run(() => Promise.reject(new Error('wrong')))).rejects.toThrow('wrong');
  expect(workers).toHaveLength(1);
  expect(await Promise.all([1, 2, 3, 4, 5].map((value) => pool.run(async () => value)))).toEqual([1, 2, 3, 4, 5]);
  expect(workers).toHaveLength(3);
});

test('stopping cancels running and waiting tasks, and the pool starts afresh', async () => {
  const { pool, workers } = poolOf(1);
  const outcomes = Promise.allSettled([1, 2].map(() => pool.run(() => new Promise(() => undefined))));
  await Promise.resolve();
  pool.stop();
  expect((await outcomes).map(({ reason }) => reason.name)).toEqual(['AbortError', 'AbortError']);
  expect(await pool.run(async () => 'again')).toBe('again');
  expect(workers.map(({ isStopped }) => isStopped)).toEqual([true, false]);
});

test('two papers share a run, which is made again only if it was cancelled', async () => {
  const figures = (await loadFigures()).filter(({ operation }) => operation === 'muls32xQ_lo32');
  const batches = [];
  const { pool } = poolOf(2, { measureFigures: (batch) => batches.push(batch) && measureFigures(batch) });
  const measurements = new Measurements(figures, pool);
  const cancelled = measurements.rowOf(figures[0], () => 0);
  pool.stop();
  await expect(cancelled).rejects.toThrow('cancelled');
  const rows = [await measurements.rowOf(figures[0], () => 0), await measurements.rowOf(figures[1], () => 0)];
  expect(rows).toMatchObject([
    { paper: 'hks23', measured: 23 },
    { paper: 'hks24', measured: 23 },
  ]);
  expect(batches).toEqual([figures]);
});

test('an area does not wait for the model of whole signatures', async () => {
  const figures = (await loadFigures()).filter(({ paper }) => paper === 'bng21');
  const { pool } = poolOf(1, { measureFigures: async (batch) => batch.map(() => batch.map(({ unit }) => unit)) });
  const area = figures.find(({ subject, operation }) => subject === 'NTT/PolyArith' && operation === 'area');
  expect(await new Measurements(figures, pool).rowOf(area, () => 0)).toEqual(['LUT', 'FF', 'DSP', 'BRAM']);
});
