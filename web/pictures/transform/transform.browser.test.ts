import { describe, expect, test } from 'vitest';
import { butterfliesOf, butterflyValues, cyclesIn, Kernel, record, reference } from '../../../library/index.ts';
import { expectAccessible, open, poll, positionOn, press, SCREENS, seek, toNumber } from '../../page.testing.ts';

const { centred, mod } = reference.modular;
const { Q, ZETAS } = reference.dilithium;

const TABS = { Network: '.network', Order: '.order', 'Factor tree': '.tree', Growth: '.growth', Cost: '.cost' };

/** The page for an entry, and a headless run of it. */
async function explore(id, { cpu = 'cortex-m3', ...options } = {}) {
  const page = await open(`/explore/${id}?cpu=${cpu}`, { viewport: { width: 1440, height: 1000 }, ...options });
  const { trace, inputs } = record(await Kernel.load(id, { cpu }));
  const butterflies = butterfliesOf(trace);
  return {
    page,
    trace,
    inputs,
    butterflies,
    valueOf: (butterfly, name) => Number(butterflyValues(trace, butterfly, Infinity).get(name).value),
    at: (layer, top) => butterflies.find((each) => each.layer === layer && each.top === top),
    expectAt: ({ end }) => poll(() => positionOn(page)).toBe(end.position),
  };
}

async function show(page, tab) {
  await press(page, tab);
  await page.locator(TABS[tab]).waitFor();
}

const numberIn = async (page, selector) => toNumber((await page.locator(selector).textContent()).replace('×', ''));
const drawing = (page) => page.locator('.transform svg');
const caption = (page) => page.locator('.transform figcaption').textContent();

/** Each butterfly is two lines, or two dots. */
const countDrawn = (page, selector) =>
  page
    .locator(selector)
    .evaluateAll((paths) => paths.flatMap((path) => path.getAttribute('d').match(/M/g) ?? []).length / 2);

test.each(['cortex-m3', 'avr'])('the network on %s fills in with the butterflies of a headless run', async (cpu) => {
  const { page, butterflies, valueOf } = await explore('dilithium/ntt/barrett-ct', { cpu });
  for (const index of [0, 300, 1023]) {
    await seek(page, butterflies[index].end.position);
    await poll(() => countDrawn(page, '.network .done')).toBe(index + 1);
    for (const name of ['top', 'bottom', 'twiddle', 'result', 'top_out', 'bottom_out'])
      expect(await numberIn(page, `[data-term=${name}] .amount`)).toBe(valueOf(butterflies[index], name));
  }
  await seek(page, butterflies[5].start.position + 1);
  expect(await page.locator('[data-term=top_out] .amount').textContent()).toBe('…');
});

test('zoomed in, the view follows the code with values and twiddles, and keys and clicks lead to butterflies', async () => {
  const { page, at, valueOf, expectAt } = await explore('dilithium/ntt/montgomery-vt');
  await press(page, 'Show the values');
  for (const butterfly of [at(0, 37), at(7, 200), at(3, 100)]) {
    const { layer, top, bottom } = butterfly;
    await seek(page, butterfly.end.position);
    expect(await numberIn(page, `[data-wire="${layer + 1} ${top}"]`)).toBe(valueOf(butterfly, 'top_out'));
    expect(await numberIn(page, `[data-wire="${layer} ${bottom}"]`)).toBe(valueOf(butterfly, 'bottom'));
    expect(await numberIn(page, `[data-twiddle="${layer} ${bottom}"]`)).toBe(
      centred(ZETAS[(256 + top) >> (8 - layer)], Q),
    );
  }
  expect(await page.locator('[data-wire="4 101"]').count()).toBe(0);
  await page.locator('[data-twiddle="3 118"]').click({ force: true });
  await expectAt(at(3, 102));
  await page.locator('.locator').click({ position: { x: 1, y: 1 } });
  expect(await numberIn(page, '[data-wire="0 128"]')).toBe(valueOf(at(0, 0), 'bottom'));
  for (const [key, butterfly] of [
    ['ArrowUp', at(3, 101)],
    ['ArrowRight', at(4, 101)],
    ['ArrowDown', at(4, 102)],
    ['ArrowLeft', at(3, 102)],
  ]) {
    await drawing(page).press(key);
    await expectAt(butterfly);
  }
});

test('keys, buttons, a pinch and Ctrl + wheel zoom, and a plain wheel scrolls the page', async () => {
  const { page } = await explore('kyber/ntt', { viewport: { width: 1440, height: 700 }, hasTouch: true });
  const expectRows = (rows) => poll(() => page.locator('.zoom span').textContent()).toBe(`${rows} of 256 wires`);
  await drawing(page).press('+');
  await press(page, 'Zoom in');
  await expectRows(64);
  await drawing(page).hover();
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -100);
  await page.keyboard.up('Control');
  await expectRows(32);
  const touch = await page.context().newCDPSession(page);
  for (const [type, reach] of [['touchStart', 120], ['touchMove', 70], ['touchEnd']]) {
    const touchPoints = reach ? [-reach, reach].map((offset) => ({ x: 350 + offset, y: 450 })) : [];
    await touch.send('Input.dispatchTouchEvent', { type, touchPoints });
  }
  await expectRows(64);
  await page.evaluate('scrollTo(0, 0)');
  await page.mouse.wheel(0, 100);
  await poll(() => page.evaluate('scrollY')).toBeGreaterThan(0);
  await expectRows(64);
});

test.each([4, 8])('the %i-point transform shows the value on every wire', async (size) => {
  const { page, butterflies, inputs, valueOf } = await explore(`blackboard/ntt${size}`, SCREENS[1]);
  const shown = () =>
    page.locator('[data-wire]').evaluateAll((all) => all.map((each) => [each.dataset.wire, each.textContent]));
  const values = async () => Object.fromEntries((await shown()).map(([wire, text]) => [wire, toNumber(text)]));
  const expected = Object.fromEntries(inputs.a.map((value, wire) => [`0 ${wire}`, value]));
  await poll(values).toEqual(expected);
  for (const butterfly of butterflies) {
    for (const end of ['top', 'bottom'])
      expected[`${butterfly.layer + 1} ${butterfly[end]}`] = valueOf(butterfly, `${end}_out`);
    await seek(page, butterfly.end.position);
    expect(await values()).toEqual(expected);
  }
});

test('a stage of a product is shown modulo its own prime', async () => {
  const { page, butterflies, valueOf } = await explore('polymul/multiply/ntt3329x7681');
  await page.getByLabel('Show values').selectOption('residue');
  for (const q of [3329, 7681]) {
    const butterfly = butterflies.find((each) => each.modulus === q && valueOf(each, 'top_out') < 0);
    await seek(page, butterfly.end.position);
    await poll(() => caption(page)).toContain(`modulo ${q.toLocaleString('en')}`);
    expect(await numberIn(page, '[data-term=top_out] .amount')).toBe(mod(valueOf(butterfly, 'top_out'), q));
  }
});

test('the order, the tree, the growth and the cost are those of a headless run, and lead to their moments', async () => {
  const { page, trace, butterflies, at, valueOf, expectAt } = await explore('dilithium/ntt/barrett-vt');
  const passes = trace.regions.filter(({ kind }) => kind === 'pass');
  async function atSeveral(tab, check) {
    await show(page, tab);
    for (const index of [3, 1023, 599]) {
      await seek(page, butterflies[index].end.position);
      await check(butterflies[index], index);
    }
  }

  await atSeveral('Order', async ({ bottom }, index) => {
    expect(await countDrawn(page, '.map .done')).toBe(index + 1);
    expect(await page.locator('.group .row-name').allTextContents()).toContain(`a[${bottom}]`);
  });
  await drawing(page).press('ArrowDown');
  await expectAt(butterflies[600]);
  await page.locator('.group .target').nth(2).click();
  await expectAt(butterflies[602]);

  await atSeveral('Factor tree', async (butterfly) => {
    const { layer, top } = butterfly;
    const factor = page.locator(`.lit[data-factor="${layer + 1} ${2 * (top >> (8 - layer))}"]`);
    expect(-toNumber((await factor.textContent()).replace(/^x\d*| /g, ''))).toBe(valueOf(butterfly, 'twiddle'));
  });
  await page.locator('[data-factor="1 1"]').click();
  await expectAt(butterflies[0]);
  await drawing(page).press('ArrowDown');
  await expectAt(at(1, 0));

  await atSeveral('Growth', async ({ layer }, index) => {
    const done = butterflies.slice(0, index + 1).filter((each) => each.layer === layer);
    const sizes = done.flatMap((each) => ['top_out', 'bottom_out'].map((name) => Math.abs(valueOf(each, name))));
    const peak = await page
      .locator('.generation')
      .nth(layer + 1)
      .getAttribute('data-peak');
    expect(Math.abs(peak)).toBe(Math.max(...sizes));
  });
  expect(await drawing(page).textContent()).toMatch(/32 signed bits.*output, 11 q/);
  await page.locator('.generation').nth(8).click();
  await expectAt(at(7, 254));

  await atSeveral('Cost', async ({ end }) => {
    const [, all, multiplying] = /taken (\S+) cycles so far, (\S+)/.exec(await caption(page));
    expect([all, multiplying].map(toNumber)).toEqual(
      ['pass', 'modmul'].map((kind) => cyclesIn(trace, kind, end.position)),
    );
  });
  await page.locator('.pass').nth(1).press('Enter');
  await expectAt(passes[1]);
});

test.each([
  {
    kind: 'output',
    edit: { file: 'passes', from: 'sub   x3, x0,', to: 'rsb   x3, x0,' },
    order: 0,
    words: /x − y·w is/,
  },
  {
    kind: 'twiddle',
    edit: { file: 'ntt_barrett_ct', from: '-3201494', to: '-3201495' },
    order: 256,
    words: /needs −3,201,494/,
  },
])('a wrong $kind is marked in shape and words, and can be jumped to', async ({ kind, edit, order, words }) => {
  const { page, butterflies, expectAt } = await explore('dilithium/ntt/barrett-ct', { edit });
  const notice = await page.locator(`[data-fault=${kind}]`).textContent();
  expect(notice).toContain(`Butterfly ${order + 1} is the first that is wrong`);
  expect(notice).toMatch(words);
  await press(page, 'Go to it');
  await expectAt(butterflies[order]);
  expect([await countDrawn(page, '.network .done'), await countDrawn(page, '.spoiled')]).toEqual([order, 1]);
  for (const tab of ['Order', 'Factor tree', 'Network']) {
    await show(page, tab);
    expect(await page.locator('.wrong-mark').count()).toBeGreaterThan(0);
  }
  await expectAccessible(page);
});

describe.each(SCREENS)('$colorScheme at $viewport.width pixels', (screen) => {
  test('every picture passes axe, fits the screen, and marks nothing in a sound kernel', async () => {
    const { page, butterflies } = await explore('fnt257/intt', screen);
    await seek(page, butterflies[600].end.position);
    await press(page, 'Show the values');
    for (const tab of Object.keys(TABS)) {
      await show(page, tab);
      await expectAccessible(page);
      expect(await page.locator('.fault-notice, .wrong-mark').count()).toBe(0);
    }
  });
});
