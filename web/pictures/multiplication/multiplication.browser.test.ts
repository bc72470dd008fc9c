import { expect, test } from 'vitest';
import { Kernel, record } from '../../../library/index.ts';
import { expectAccessible, open, poll, positionOn, press, SCREENS, seek, toNumber } from '../../page.testing.ts';

const Q = 8380417n;

/** Opens a picture of one entry, beside a headless run on the same seeded operands. */
async function openPicture(variant, tab, { cpu = 'cortex-m3', ...options } = {}) {
  const id = `dilithium/modmul/${variant}`;
  const page = await open(`/explore/${id}?cpu=${cpu}`, options);
  await press(page, tab);
  const kernel = await Kernel.load(id, { cpu });
  const { trace, end } = record(kernel);
  const named = (wanted) => trace.values.findLast(({ name }) => name === wanted);
  const part = (symbol) => page.locator(`.multiplication [data-term="${symbol}"]`);
  return { page, kernel, trace, end, named, part };
}

const hexOf = (value, bits) =>
  BigInt.asUintN(bits, value)
    .toString(16)
    .padStart(bits / 4, '0');

test('the formula fills in with a headless run’s values, and leads to them', async () => {
  const { page, named, part } = await openPicture('barrett-approx', 'Formula');
  const shown = (symbol) => part(symbol).locator('.subject .value').textContent();
  for (const [symbol, name] of Object.entries({ p: 'product_low', h: 'estimate', r: 'result' })) {
    await seek(page, named(name).position - 1);
    expect(await shown(symbol)).toBe('?');
    await seek(page, named(name).position);
    expect(toNumber(await shown(symbol))).toBe(Number(named(name).value));
    expect(await part(symbol).getAttribute('aria-current')).toBe('step');
  }
  await part('h').click();
  await poll(() => positionOn(page)).toBe(named('estimate').position);
  await part('p').press('Enter');
  await poll(() => positionOn(page)).toBe(named('product_low').position);
  await page.getByLabel('Show values').selectOption('hex');
  await poll(() => shown('p')).toBe(`0x${hexOf(named('product_low').value, 32)}`);
});

test('on the number line, the gap between a·b and h·q is the result', async () => {
  const { page, named, part } = await openPicture('barrett-approx', 'Number line');
  const shown = async (symbol) => (await part(symbol).last().locator('.value').textContent()).split(' = ')[1];
  const written = (value) => value.toLocaleString('en').replace('-', '−');
  expect([await shown('a·b'), await shown('h·q')]).toEqual([written(named('a').value * named('b').value), '?']);
  await part('h·q').locator('rect').click();
  await poll(() => shown('h·q')).toBe(written(named('estimate').value * Q));
  expect([await positionOn(page), await shown('r')]).toEqual([named('estimate').position, '?']);
  await part('r').press('Enter');
  await poll(() => shown('r')).toBe(written(named('result').value));
  const across = async (symbol) => Number(await part(symbol).last().locator('circle').getAttribute('cx'));
  expect(await across('r')).toBeCloseTo(await across('a·b'), 1);
});

test('the partial products are the machine’s', async () => {
  const { page, named, part } = await openPicture('barrett-approx', 'Partial products');
  const digits = async (label) =>
    (await part(label).locator('.tile:not(.extension) .digits').allTextContents()).join('');
  await part('al·bh').locator('.row-label').click();
  for (const [label, name] of Object.entries({
    'al·bh': 'low_by_high',
    'ah·bh': 'high_by_high',
    'ah·bl': 'high_by_low',
    h: 'estimate',
  })) {
    if (label !== 'al·bh') {
      expect(await digits(label)).toBe('········');
      await part(label).press('Enter');
    }
    await poll(() => digits(label)).toBe(hexOf(named(name).value, 32));
    expect(await positionOn(page)).toBe(named(name).position);
  }
});

test('Montgomery’s low word cancels', async () => {
  const { page, named, part } = await openPicture('montgomery-ct', 'Low word');
  const digits = (label) => part(label).locator('.digits').allTextContents();
  await part('p').locator('.row-label').click();
  await poll(() => digits('p')).toEqual(['product_high', 'product_low'].map((name) => hexOf(named(name).value, 32)));
  await part('+ k·q').press('Enter');
  await poll(async () => (await digits('+ k·q')).join('')).toBe(
    hexOf(BigInt.asIntN(32, named('quotient').value) * Q, 64),
  );
  await seek(page, named('sum_low').position);
  expect(await digits('r·R')).toEqual(['········', '00000000']);
  await seek(page, named('result').position);
  expect(await digits('r·R')).toEqual([hexOf(named('result').value, 32), '00000000']);
});

test('each byte product is what r1:r0 holds after it, and the arrow keys reach them in order', async () => {
  const { page, kernel } = await openPicture('barrett-approx', 'Bytes', { cpu: 'avr' });
  const cell = (order) => page.locator(`.byte-grid [data-order="${order}"]`);
  await cell(10).click();
  for (const order of [10, 11, 12, 13]) {
    await poll(() => cell(order).getAttribute('aria-current')).toBe('step');
    kernel.program.machine.seek(await positionOn(page));
    const [low, high] = kernel.program.machine.state().registers;
    expect(parseInt(await cell(order).locator('.digits').textContent(), 16)).toBe(256 * high + low);
    expect(await page.locator('.byte-grid .subject.known').count()).toBe(order + 1);
    await page.keyboard.press('ArrowRight');
    await page.keyboard.press('Enter');
  }
});

const WRONG_SHIFT = { file: 'barrett', from: 'a, #16              @: let a_high', to: 'a, #15 @: let a_high' };
const WRONG_QUOTIENT = { file: 'montgomery', from: 'mul   \\\\k, ', to: 'add   \\\\k, ' };
const WRONG_BYTE = { file: 'multiply_by_q', from: 'lo8(Q >> 16)  ; q2', to: 'lo8(Q >> 15)  ; q2' };

test.each([
  ['Formula', 'barrett-half', 'cortex-m3', WRONG_SHIFT, 'h', '✗ h'],
  ['Number line', 'barrett-half', 'cortex-m3', WRONG_SHIFT, 'h', '✗ ← h·q|✗ h·q'],
  ['Partial products', 'barrett-half', 'cortex-m3', WRONG_SHIFT, 'ah·bh', '✗ ah·bh'],
  ['Low word', 'montgomery-vt', 'cortex-m3', WRONG_QUOTIENT, 'k', '✗ \\+ k·q'],
  ['Bytes', 'barrett-approx', 'avr', WRONG_BYTE, 'm', '✗ estimate × q'],
])('%s marks the first wrong term of a broken %s', async (tab, variant, cpu, edit, symbol, mark) => {
  const { page } = await openPicture(variant, tab, { cpu, edit });
  await page.locator('.multiplication').waitFor();
  expect(await page.locator('.multiplication .wrong').count()).toBe(0);
  await press(page, 'Run');
  await poll(() => page.locator('figcaption .problem').textContent()).toContain(`wrong term is ${symbol} =`);
  const marks = await page.locator('.multiplication text', { hasText: '✗' }).allTextContents();
  expect(marks.length).toBeGreaterThan(0);
  for (const text of marks) expect(text).toMatch(new RegExp(`^(${mark})`));
});

test('a transform shows its current multiplication', async () => {
  const page = await open('/explore/dilithium/ntt/barrett-vt?cpu=cortex-m3');
  const { trace } = record(await Kernel.load('dilithium/ntt/barrett-vt', { cpu: 'cortex-m3' }));
  const estimate = trace.values.filter(({ name }) => name === 'estimate')[700];
  await press(page, 'Formula');
  await seek(page, estimate.position);
  expect(toNumber(await page.locator('[data-term=h] .subject .value').textContent())).toBe(Number(estimate.value));
  expect(await page.getByText('Multiplication 701 of 1,024').count()).toBe(1);
});

test.each(SCREENS)(
  'on the first screen, a tab applies to each side that has it, and passes axe at $viewport.width pixels',
  async (screen) => {
    const page = await open('/?cpu=avr', screen);
    const chosen = () => page.locator('.picture-tabs [aria-pressed=true]').allTextContents();
    expect(await chosen()).toEqual(['Registers', 'Registers']);
    await seek(page, 90);
    for (const [tab, expected] of [
      ['Formula', ['Formula', 'Formula']],
      ['Number line', ['Number line', 'Number line']],
      ['Bytes', ['Bytes', 'Bytes']],
      ['Low word', ['Bytes', 'Low word']],
      ['Partial products', ['Partial products', 'Low word']],
    ]) {
      await page.getByRole('button', { name: tab, exact: true }).last().click();
      expect(await chosen()).toEqual(expected);
      await poll(() => page.locator('.multiplication:visible').count()).toBe(2);
      if (tab !== 'Low word') await expectAccessible(page);
    }
  },
);
