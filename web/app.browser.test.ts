import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { KERNELS } from '../library/catalog/samples.testing.ts';
import { CATALOG, Exploration, Kernel, record, reference } from '../library/index.ts';
import {
  expectAccessible,
  machinesOn,
  open,
  poll,
  positionOn,
  press,
  SCREENS,
  seek,
  toNumber,
} from './page.testing.ts';

const CPUS = ['cortex-m3', 'avr'];

const cyclesOn = async (page) => (await page.getByLabel('Cycles', { exact: true }).allTextContents()).map(Number);

/** Every state of a run, found without the page, by running forwards only. */
async function headlessStates(id, cpu, input) {
  const kernel = await Kernel.load(id, { cpu });
  const { machine } = kernel.program;
  kernel.enter({ input });
  const states = [machine.state()];
  for (let stop; stop !== 'returned'; states.push(machine.state())) stop = machine.run(1);
  return states.map(({ cycles, registers }) => ({ cycles, registers }));
}

describe.each(CPUS)('the first screen on %s', (cpu) => {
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
      // A key takes a fraction of the time of a click, which waits for the button to stand still.
      await (position === 1 ? press(page, 'Step') : page.keyboard.press('ArrowRight'));
      await expectPosition(position);
    }
    expect(await page.getByText('matches the reference').count()).toBe(2);
    for (let position = last - 1; position >= 0; position--) {
      await (position === 0 ? press(page, 'Step back') : page.keyboard.press('ArrowLeft'));
      await expectPosition(position);
    }
    expect(await cyclesOn(page)).toEqual([0, 0]);
  });

  test('downloads less than 400 kB gzipped', async () => {
    const urls = new Set<string>();
    const page = await open(`/?cpu=${cpu}`, { onRequest: (url) => urls.add(url) });
    await page.evaluate('document.fonts.ready');
    const files = await Promise.all(Array.from(urls, async (url) => (await fetch(url)).arrayBuffer()));
    expect([...urls].join()).toMatch(/emulator-.*\.wasm/);
    expect(files.reduce((sum, file) => sum + gzipSync(file).length, 0)).toBeLessThan(400_000);
  });

  test('labels registers with what they hold, and marks what has just changed', async () => {
    const page = await open(`/?cpu=${cpu}`);
    const barrett = page.getByRole('region', { name: 'Barrett' });
    const { trace } = record(await Kernel.load('dilithium/modmul/barrett-approx', { cpu }), {
      input: { a: 777777, b: 55555 },
    });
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
  // Montgomery's is then in the macro that forms the whole product.
  const { values } = record(await Kernel.load('dilithium/modmul/montgomery-ct', { cpu: 'cortex-m3' })).trace;
  await (await after('Shift+ArrowRight')).expect(values.find(({ name }) => name === 'product_high').position);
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

/** One kernel for each CPU and kind of picture. The catalog's own tests run every entry. */
const SAMPLES = [...new Map(KERNELS.map((entry) => [`${entry.cpu} ${entry.picture}`, entry])).values()];

// A page takes longer to load than a kernel to run, so each CPU's share one.
test.each([...new Set(SAMPLES.map(({ cpu }) => cpu))])(
  'kernels on %s open and run to the headless count',
  async (cpu) => {
    const page = await open(`/explore/?cpu=${cpu}`);
    for (const { id, operation } of SAMPLES.filter((each) => each.cpu === cpu)) {
      await page.evaluate(`location.hash = '/explore/${id}?cpu=${cpu}'`);
      await page.getByRole('heading', { name: `${operation.title}, in real` }).waitFor();
      await press(page, 'Run');
      await poll(() => cyclesOn(page)).toEqual([(await Kernel.load(id, { cpu })).run().cycles]);
      await poll(() => page.locator('figure svg').count()).toBeGreaterThan(0);
    }
  },
);

test('a kernel in C shows the line that its next instruction belongs to', async () => {
  const page = await open('/explore/kyber/ntt/barrett-c?cpu=avr');
  const { listing, trace } = record(await Kernel.load('kyber/ntt/barrett-c', { cpu: 'avr' }));
  const { address } = listing.find(({ statement }) => statement === '*top += product;');
  await seek(page, trace.steps.addresses.indexOf(address));
  await poll(() => page.locator('.source [aria-current]').textContent()).toContain('*top += product;');
});

test('any two multiplications race on any cores, by one clock', async () => {
  const page = await open('/');
  await page.getByLabel('Right variant').selectOption('dilithium/modmul/barrett-approx avr');
  await page.getByText('ATmega1284P').waitFor();
  await page.getByLabel('Speed').selectOption('500');
  await press(page, 'Play');
  const totals = await Promise.all(
    CPUS.map(async (cpu) => (await Kernel.load('dilithium/modmul/barrett-approx', { cpu })).run().cycles),
  );
  await poll(() => cyclesOn(page)).toEqual(totals);
});

test('a value can be shown signed, unsigned, in hex or modulo q', async () => {
  const page = await open('/');
  await page.getByLabel('a', { exact: true }).fill('-2');
  const shown = {
    signed: '−2',
    unsigned: '4,294,967,294',
    hex: '0xfffffffe',
    residue: (reference.dilithium.Q - 2).toLocaleString('en'),
  };
  for (const [notation, text] of Object.entries(shown)) {
    await page.getByLabel('Show values').selectOption(notation);
    await poll(() => page.locator('.held .number').first().textContent()).toBe(text);
  }
});

test('a long run opens, and its stages lead to the states of a headless run', async () => {
  const id = 'dilithium5/matrix-vector';
  const page = await open(`/explore/${id}?cpu=cortex-m3`);
  const exploration = new Exploration(await Kernel.load(id, { cpu: 'cortex-m3' }));
  const inverses = exploration.recordingAt(0).outline.filter(({ kind }) => kind === 'inverse');
  const expectAt = ({ position }) => {
    const { cycles, registers } = exploration.glimpseAt(position).state;
    return poll(() => machinesOn(page)).toEqual([{ cycles, registers }]);
  };
  const total = page.locator('.stages [data-kind=inverse]');
  expect(toNumber((await total.locator('.amount').textContent()).split(' ')[0])).toBe(
    inverses.reduce((sum, { start, end }) => sum + end.cycle - start.cycle, 0),
  );
  await total.press('Enter');
  await expectAt(inverses[0].end);
  await page.getByLabel('What to step over').selectOption('inverse');
  await press(page, 'Over');
  await expectAt(inverses[1].end);
  await page.keyboard.press('Shift+ArrowLeft');
  await expectAt(inverses[0].end);
});

test('the catalog lists every entry, and can be searched', async () => {
  const page = await open('/explore/?cpu=avr');
  const links = () =>
    page.locator('.variants a:not(.elsewhere)').evaluateAll((all) => all.map(({ title }) => title).sort());
  // A scheme's operation has one link, to its first variant.
  const onAvr = CATALOG.filter(({ cpu }) => cpu === 'avr');
  const listed = onAvr.filter(({ operation }, index) => !operation.scheme || onAvr[index - 1]?.operation !== operation);
  expect(await links()).toEqual(listed.map(({ id }) => id).sort());
  await page.getByLabel('Search the kernels').fill('Dilithium/INTT barrett-ct');
  await poll(links).toEqual(['dilithium/intt/barrett-ct']);
});

test('a picture is saved as an SVG that stands alone, and as a PNG', async () => {
  const page = await open('/');
  const saved = async (format) => {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByLabel(`Save this picture as ${format}`).first().click(),
    ]);
    return readFileSync(await download.path());
  };
  const svg = String(await saved('SVG'));
  expect(svg).toMatch(/^<svg xmlns=.*fill: (rgb|color)\(.*>a·b low</s);
  expect(svg).not.toContain('var(');
  const png = await saved('PNG');
  expect([png.toString('ascii', 1, 4), png.readUInt32BE(16) > 1500]).toEqual(['PNG', true]);
});

describe.each(['/', '/?cpu=avr', '/explore/dilithium2/matrix-vector?cpu=cortex-m3', '/explore/'])('%s', (route) => {
  test.each(SCREENS)('passes axe and fits the screen, $colorScheme at $viewport.width pixels', async (screen) => {
    const page = await open(route, screen);
    if (route !== '/explore/') await seek(page, 12);
    await expectAccessible(page);
  });
});

test('an emulator that fails to arrive is said to, with what to do', async () => {
  const page = await open('/course');
  await page.context().route('**/*.wasm', (request) => request.fulfill({ status: 404 }));
  await page.goto(page.url().replace(/#.*/, '#/'));
  await page.reload();
  await page.getByText(/The emulator could not be downloaded.*reload the page/).waitFor();
});

test('the source stays where it is as the count of cycles grows', async () => {
  const page = await open('/explore/dilithium/ntt/barrett-ct?cpu=cortex-m3');
  const atStart = await page.locator('.machine-body').boundingBox();
  await seek(page, 17_000);
  expect(await page.locator('.machine-body').boundingBox()).toEqual(atStart);
});
