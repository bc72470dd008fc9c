import axe from 'axe-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { butterfliesOf, butterflyValues, CATALOG, CPUS, Kernel, record } from '../library/index.ts';
import { launchApp } from '../scripts/browser.ts';

let app;
beforeAll(async () => {
  app = await launchApp();
});
afterAll(() => app.close());

const poll = (read) => expect.poll(read, { interval: 5, timeout: 10_000 });

/** Opens a route, and fails the test if the page throws or asks another origin for anything. */
async function open(route, options) {
  const page = await app.newPage(options);
  const mishaps = [];
  page.on('pageerror', (error) => mishaps.push(error.message));
  page.on('request', (request) => request.url().startsWith(app.url) || mishaps.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(mishaps).toEqual([]);
  });
  await page.goto(`${app.url}#${route}`);
  await page.locator('.machine, h1 + a').first().waitFor();
  return page;
}

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const cyclesOn = async (page) => (await page.getByLabel('Cycles', { exact: true }).allTextContents()).map(Number);
const positionOn = async (page) => Number(await page.getByLabel('Timeline').inputValue());
const toNumber = (text) => Number(text.replaceAll(',', '').replace('−', '-'));

/** What each machine on the page shows. A row lists its registers from the highest. */
const machinesOn = (page) =>
  page.locator('.machine').evaluateAll((machines) =>
    machines.map((machine) => ({
      cycles: Number(machine.querySelector('output').textContent),
      registers: [...machine.querySelectorAll('.bits')].flatMap((row) =>
        [...row.children].reverse().map((bits) => parseInt(bits.textContent, 16)),
      ),
    })),
  );

/** Every state of a run, found without the page, by running forwards only. */
async function headlessStates(id, cpu, input) {
  const kernel = await Kernel.load(id, { cpu });
  const { machine } = kernel.program;
  kernel.enter({ input });
  const states = [machine.state()];
  for (let stop; stop !== 'returned'; states.push(machine.state())) stop = machine.run(1);
  return states.map(({ cycles, registers }) => ({ cycles, registers }));
}

describe.each(Object.keys(CPUS))('the first screen on %s', (cpu) => {
  test('steps both sides as a headless run does, and steps back to the start', async () => {
    const page = await open(`/?cpu=${cpu}`);
    const input = { a: -987654321, b: 1234567 };
    for (const [name, value] of Object.entries(input)) await page.getByLabel(name, { exact: true }).fill(String(value));
    const runs = await Promise.all(
      ['barrett-approx', 'montgomery-ct'].map((name) => headlessStates(`dilithium/modmul/${name}`, cpu, input)),
    );
    const last = Math.max(...runs.map((states) => states.length - 1));
    const expectPosition = (position) =>
      poll(() => machinesOn(page)).toEqual(runs.map((states) => states[position] ?? states.at(-1)));

    await expectPosition(0);
    for (let position = 1; position <= last; position++) {
      await press(page, 'Step');
      await expectPosition(position);
    }
    expect(await page.getByText('matches the reference').count()).toBe(2);
    for (let position = last - 1; position >= 0; position--) {
      await press(page, 'Step back');
      await expectPosition(position);
    }
    expect(await cyclesOn(page)).toEqual([0, 0]);
  });

  test('labels registers with what they hold, and marks what has just changed', async () => {
    const page = await open(`/?cpu=${cpu}`);
    const barrett = page.getByRole('region', { name: 'Barrett' });
    const { trace } = record(await Kernel.load('dilithium/modmul', { cpu }), { input: { a: 777777, b: 55555 } });
    const estimate = trace.values.find(({ name }) => name === 'estimate');
    await page.getByLabel('a', { exact: true }).fill('777,777');
    await page.getByLabel('b', { exact: true }).fill('0xd903');
    await page.getByLabel('Timeline').fill(String(estimate.position));
    const shown = barrett.locator('.held', { hasText: 'quotient estimate' }).locator('.number');
    await poll(async () => toNumber(await shown.textContent())).toBe(Number(estimate.value));
    expect(await barrett.locator('mark').count()).toBe(1);
    expect(await barrett.locator('[aria-current=step]').count()).toBe(1);
  });
});

test('every control works from the keyboard', async () => {
  const page = await open('/');
  const after = async (key) => {
    await page.keyboard.press(key);
    return { expect: (position) => poll(() => positionOn(page)).toBe(position) };
  };
  const end = Number(await page.getByLabel('Timeline').getAttribute('max'));
  await (await after('End')).expect(end);
  await (await after('ArrowLeft')).expect(end - 1);
  await (await after('Home')).expect(0);
  await (await after('ArrowRight')).expect(1);
  await page.getByLabel('Timeline').fill('10');
  await (await after('Shift+ArrowRight')).expect(end - 2);
  await (await after('Space')).expect(end);
  await page.getByLabel('a', { exact: true }).focus();
  await (await after('Home')).expect(end);
});

test('a bad input gets a message, and the last good run stays', async () => {
  const page = await open('/');
  await press(page, 'Run');
  await poll(() => cyclesOn(page)).toEqual([20, 37]);
  const before = await machinesOn(page);
  for (const [text, message] of [
    ['<b>x</b>', /whole number/],
    ['2147483647', /outside its range/],
  ]) {
    await page.getByLabel('a', { exact: true }).fill(text);
    await poll(() => page.getByRole('alert').textContent()).toMatch(message);
    expect(await machinesOn(page)).toEqual(before);
  }
  await press(page, 'Random');
  await poll(() => page.getByRole('alert').count()).toBe(0);
});

test('the CPU switch keeps the view, and Back returns', async () => {
  const page = await open('/explore/dilithium/intt/montgomery-vt?cpu=cortex-m3');
  await page.getByRole('link', { name: 'AVR' }).click();
  await poll(() => page.getByLabel('Variant').inputValue()).toBe('dilithium/intt/montgomery-ct avr');
  await page.goBack();
  await poll(() => page.getByLabel('Variant').inputValue()).toBe('dilithium/intt/montgomery-vt cortex-m3');
});

test('an address that means nothing says so', async () => {
  const page = await open('/explore/dilithium/fft?cpu=avr');
  expect(await page.getByRole('heading').textContent()).toMatch(/no "dilithium\/fft"/);
});

/** One entry for each CPU and kind of picture. The catalog's own tests run every entry. */
const SAMPLES = [
  ...new Map(
    CATALOG.map((entry) => [`${entry.cpu} ${entry.variant.picture ?? entry.operation.picture}`, entry]),
  ).values(),
];

test.each(SAMPLES)('$id on $cpu opens and runs to the headless count', async ({ id, cpu }) => {
  const page = await open(`/explore/${id}?cpu=${cpu}`);
  await press(page, 'Run');
  await poll(() => cyclesOn(page)).toEqual([(await Kernel.load(id, { cpu })).run().cycles]);
  await poll(() => page.locator('figure svg').count()).toBeGreaterThan(0);
});

test.each(Object.keys(CPUS))('the network on %s fills in with the butterflies of a headless run', async (cpu) => {
  const page = await open(`/explore/dilithium/ntt?cpu=${cpu}`);
  const { trace } = record(await Kernel.load('dilithium/ntt', { cpu }));
  const butterflies = butterfliesOf(trace);
  const drawnAsDone = () =>
    page.locator('.network .done').evaluateAll(
      (paths) =>
        paths
          .map((path) => path.getAttribute('d'))
          .join('')
          .split('M').length >> 1,
    );
  for (const index of [0, 300, 1023]) {
    await page.getByLabel('Timeline').fill(String(butterflies[index].end.position));
    await poll(drawnAsDone).toBe(index + 1);
    const values = butterflyValues(trace, butterflies[index], Infinity);
    for (const name of ['top', 'bottom', 'twiddle', 'result', 'top_out', 'bottom_out']) {
      expect(toNumber(await page.locator(`[data-term=${name}] dd`).textContent())).toBe(Number(values.get(name).value));
    }
  }
});

describe.each(['/', '/?cpu=avr', '/explore/dilithium/ntt?cpu=cortex-m3'])('%s', (route) => {
  test.each([
    ['light', 1440],
    ['dark', 390],
  ])('passes axe and fits the screen, %s at %d pixels', async (colorScheme, width) => {
    const page = await open(route, { colorScheme, viewport: { width, height: 900 } });
    await page.getByLabel('Timeline').fill('12');
    await poll(async () => (await cyclesOn(page))[0]).toBeGreaterThan(0);
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate('axe.run()');
    expect(violations.map(({ id, nodes }) => [id, nodes[0].html, nodes[0].failureSummary])).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(width);
  });
});
