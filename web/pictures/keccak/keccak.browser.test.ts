import { beforeAll, expect, test } from 'vitest';
import { hex, Kernel, record, rowAt } from '../../../library/index.ts';
import { expectAccessible, open, poll, positionOn, press, SCREENS, seek, toNumber } from '../../page.testing.ts';
import { knownAt, LANE_STEPS, roundAt, roundsOf, slotOf } from './rounds.ts';

const ID = 'keccak/permute/lazy';
const ROUTE = `/explore/${ID}?cpu=cortex-m3`;
const PICTURES = {
  Lanes: '.tile',
  Interleaving: '.bits',
  'Pending rotations': '.dial',
  Pipeline: '.instruction',
};

let recording;
let rounds;
beforeAll(async () => {
  recording = record(await Kernel.load(ID, { cpu: 'cortex-m3' }));
  rounds = roundsOf(recording.trace);
});

async function show(page, name) {
  await press(page, name);
  await page.locator(`.keccak ${PICTURES[name]}`).first().waitFor();
  return page;
}

const marks = (page, selector) => page.locator(`.keccak ${selector}`);
const captionOn = (page) => page.locator('.pictures figcaption').textContent();
const valuesOn = (page, selector) =>
  marks(page, selector).evaluateAll((all) => all.map(({ dataset: { value } }) => value && Number(value)));

async function expectKeyLeadsTo(page, key, position) {
  await page.locator('.keccak').press(key);
  await poll(() => positionOn(page)).toBe(position);
}

test('the lanes hold a headless run’s words, and lead to their moments', async () => {
  const page = await show(await open(ROUTE), 'Lanes');
  for (const position of [0, 1390, recording.end.position]) {
    await seek(page, position);
    const { after } = roundAt(recording.trace, position);
    for (const step of LANE_STEPS) {
      const known = after[step].map((word) => knownAt(word, position)?.value);
      expect(await valuesOn(page, `[data-step=${step}] .tile`), step).toEqual(known);
    }
  }
  const { after } = rounds[23];
  const slot = slotOf({ x: 1, y: 0, half: 0 });
  await marks(page, `[data-step=theta] [data-slot="${slot}"]`).click();
  await poll(() => positionOn(page)).toBe(after.theta[slot].position);
  expect(await marks(page, '[data-shown=theta]').textContent()).toBe(hex(after.theta[slot].value, 8));
  // Rho rotates this lane by 1, so the even half becomes the odd one.
  await expectKeyLeadsTo(page, 'ArrowRight', after.rho[slot + 1].position);
  await expectKeyLeadsTo(page, 'ArrowUp', after.rho[slot].position);
  await expectKeyLeadsTo(page, 'PageUp', rounds[22].after.rho[slot].position);
  await marks(page, '[data-round="5"]').click();
  await poll(() => positionOn(page)).toBe(rounds[5].end);
});

test('interleaving shows a lane’s two words before and after ρ', async () => {
  const page = await show(await open(ROUTE), 'Interleaving');
  const slot = slotOf({ x: 4, y: 0, half: 0 });
  for (const { start, after } of [rounds[0], rounds[9], rounds[23]]) {
    await seek(page, start + 1);
    await marks(page, `.offset[data-slot="${slot}"]`).click();
    await poll(() => positionOn(page)).toBe(Math.max(after.rho[slot].position, after.rho[slot + 1].position));
    const words = [after.theta[slot], after.rho[slot + 1], after.theta[slot + 1], after.rho[slot]];
    expect(await valuesOn(page, '.bits')).toEqual(words.map(({ value }) => value));
  }
  expect(await captionOn(page)).toContain('by 27, rotate the words by 13 and 14 and exchange');
  await expectKeyLeadsTo(page, 'PageUp', rounds[22].after.rho[slot + 1].position);
});

test('the dials show what is pending, and θ settles it', async () => {
  const page = await show(await open(ROUTE), 'Pending rotations');
  const labels = (step) => marks(page, `[data-step=${step}] .dial text`).allTextContents();
  for (const { end, after } of [rounds[0], rounds[7]]) {
    await seek(page, end);
    expect(await labels('load')).toEqual(after.load.map(({ pending }) => String(pending)));
    expect(await labels('chi')).toEqual(after.chi.map(({ pending }) => String(pending)));
  }
  expect(await valuesOn(page, '.bar[data-value]')).toEqual([0, 3, 3, 3, 3, 3, 3, 3]);

  const dial = marks(page, '[data-step=load] [data-slot="2"]');
  const { position } = rounds[7].after.theta[2];
  await dial.click();
  await poll(() => positionOn(page)).toBe(position);
  expect(await dial.getAttribute('data-standing')).toBe('paid');
  await seek(page, position - 1);
  expect(await dial.getAttribute('data-standing')).toBe('owed');
  await seek(page, position);
  await expectKeyLeadsTo(page, 'ArrowDown', rounds[7].after.theta[3].position);
});

test('the pipeline shows each instruction’s cycles', async () => {
  const page = await show(await open(ROUTE), 'Pipeline');
  const { addresses, cycles } = recording.trace.steps;
  for (const position of [rounds[0].start + 2, 1251, rounds[23].end]) {
    await seek(page, position);
    const last = marks(page, '.instruction[data-when="0"]');
    const { disassembly } = rowAt(recording.listing, addresses[position - 1]);
    expect(await last.locator('.code').textContent()).toBe(disassembly.replace('.w', ''));
    expect(await last.locator('.number').textContent()).toBe(`+${cycles[position] - cycles[position - 1]}`);
    const totals = await marks(page, '.tally text:last-child').allTextContents();
    const sum = totals.reduce((all, text) => all + toNumber(text.split(' ')[0]), 0);
    expect(sum).toBe(cycles[position] - cycles[rounds[0].start]);
  }
  await seek(page, 1251);
  await marks(page, '.instruction[data-slot="1254"]').click();
  await poll(() => positionOn(page)).toBe(1255);
  await expectKeyLeadsTo(page, 'ArrowUp', 1254);
});

test('a wrong round constant is marked where it first matters, in every picture', async () => {
  const edit = { file: 'round_constants', from: '0x00000000, 0x8000008b', to: '0x00000000, 0x8000008a' };
  const page = await show(await open(ROUTE, { edit }), 'Lanes');
  const { position, value } = rounds[2].after.iota[1];
  await seek(page, position - 1);
  expect(await marks(page, '.wrong-mark').count()).toBe(0);
  await seek(page, position);
  expect(await marks(page, '[data-step=iota] .wrong-mark').count()).toBe(1);
  expect((await valuesOn(page, '[data-step=iota] .tile'))[1]).toBe((value ^ 1) >>> 0);
  for (const name of Object.keys(PICTURES)) {
    await show(page, name);
    expect(await captionOn(page)).toContain('First wrong: in round 2, the odd half of lane (0,\u00a00) after ι');
    expect(await marks(page, '[data-round="2"] .wrong-mark').count()).toBe(1);
  }
});

test('a wrong rotation is marked at ρ', async () => {
  const edit = { file: 'layout', from: '(OFFSET + 1 - ', to: '(OFFSET + 3 - ' };
  const page = await show(await open(ROUTE, { edit }), 'Interleaving');
  const first = rounds[0].words.find(({ step }) => step === 'rho');
  await seek(page, rounds[0].end);
  await marks(page, `.offset[data-slot="${slotOf({ ...first, half: 0 })}"]`).click();
  await marks(page, `[data-step=rho][data-slot="${slotOf(first)}"] .wrong-mark`).waitFor();
  expect(await captionOn(page)).toContain(`not ${hex(first.value, 8)}`);
});

test.each(SCREENS)('the pictures are accessible at $viewport.width px', async (screen) => {
  const page = await open(ROUTE, screen);
  await seek(page, 1390);
  for (const name of Object.keys(PICTURES)) await expectAccessible(await show(page, name));
});
