import { expect, test } from 'vitest';
import { check, Kernel, profile, record, SecretTracker } from '../../library/index.ts';
import {
  expectAccessible,
  machinesOn,
  open,
  poll,
  positionOn,
  press,
  routeOf,
  SCREENS,
  seek,
  toNumber,
} from '../page.testing.ts';

const [ID, CPU] = ['dilithium/ntt/barrett-vt', 'cortex-m3'];
const NTT = `/explore/${ID}?cpu=${CPU}`;
const kernel = await Kernel.load(ID, { cpu: CPU });
const { trace, listing, end } = record(kernel);
const { addresses, dataAddresses, storedBytes, writes } = trace.steps;
const [BUFFER] = kernel.program.machine.entered.buffers;
const stepsWhere = (isWanted) => [...addresses.keys()].filter(isWanted);
const storesTo = (index) => stepsWhere((step) => storedBytes[step] > 0 && dataAddresses[step] === BUFFER + 4 * index);

const expectAt = (page, position) => poll(() => positionOn(page)).toBe(position);
const statusOf = (page) => page.locator('.debug-status').textContent();
const cellsOn = async (page) => (await page.getByRole('gridcell').allTextContents()).slice(0, 8).map(toNumber);

async function debug(route, options) {
  const page = await open(route, options);
  await page.locator('.debugger').first().waitFor();
  return page;
}

async function breakAt(page, place) {
  await press(page, 'Breakpoints');
  await page.getByLabel('Break at').fill(place);
  await page.keyboard.press('Enter');
}

test('nothing of it is loaded until it is asked for, and on the first screen each machine has its own', async () => {
  const page = await open('/');
  const isLoaded = () =>
    page.evaluate(() => performance.getEntriesByType('resource').some(({ name }) => /debugger/.test(name)));
  expect(await isLoaded()).toBe(false);
  await press(page, 'Debug');
  const source = page.getByRole('listbox', { name: 'Source of Montgomery' });
  for (const key of ['ArrowDown', 'ArrowDown', 'b']) await source.press(key);
  expect([await isLoaded(), await routeOf(page, /break2=/)]).toEqual([true, expect.not.stringContaining('break=')]);
  await page.getByRole('button', { name: 'Continue', exact: true }).last().click();
  await source.locator('[aria-current]').getByLabel('Breakpoint').waitFor();
  await expectAccessible(page);
});

test('a breakpoint on a line of a macro and a watchpoint stop in both directions, and are in the link', async () => {
  const smull = listing.find(({ code }) => code.startsWith('smull'));
  const copies = new Set(
    listing.filter((row) => row.file === smull.file && row.line === smull.line).map((row) => row.address),
  );
  const stops = stepsWhere((step) => copies.has(addresses[step]));
  const page = await debug(`${NTT}&debug=memory&at=${stops[0]}`);
  await page.locator('.source [aria-current] .dot').click();
  for (const [key, stop] of [
    ['c', 1],
    // As with Caps Lock.
    ['C', 2],
    ['Shift+C', 1],
  ]) {
    await page.keyboard.press(key);
    await expectAt(page, stops[stop]);
  }
  await page.getByRole('gridcell').nth(5).click();
  await press(page, 'Watch writes');

  const other = await debug(await routeOf(page, /watch=/));
  await press(other, 'Breakpoints');
  await other.getByRole('button', { name: /^Remove barrett/ }).click();
  for (const position of [...storesTo(5), end.position]) {
    await press(other, 'Continue');
    await expectAt(other, position);
  }
  await press(other, 'Continue back');
  await poll(() => statusOf(other)).toBe('The next instruction writes a[5].');
  await breakAt(other, '<b>nowhere</b>');
  await other.getByRole('row', { name: 'This program has no code there' }).waitFor();
});

/** Made by version 1. Never change it: it must go on opening. */
const KEPT_FIELDS =
  'debug=memory&code=disassembly&secrets=off&break=dilithium_ntt&watch=read:a:20:4&memory=a&type=i16&cell=22&v=1';

test('a kept link opens with its stops and its memory', async () => {
  const page = await debug(`${NTT}&${KEPT_FIELDS}`);
  await poll(() => page.getByLabel('Chosen memory').textContent()).toContain('a[11]: 2 bytes');
  await page.locator('.source [aria-current]:has(.address)').getByLabel('Breakpoint').waitFor();
  await press(page, 'Continue');
  await poll(() => statusOf(page)).toBe('The next instruction reads a[5].');
});

test('memory and registers show their values and secrets, and lead by keyboard to what wrote them', async () => {
  const page = await debug(`${NTT}&debug=memory&at=5000`);
  kernel.enter();
  kernel.program.machine.seek(5000);
  await poll(() => cellsOn(page)).toEqual([...new Int32Array(kernel.program.machine.read(BUFFER, 32).buffer)]);
  const { registers } = (await SecretTracker.of({ kernel })).registersAt(5000);
  const tints = () => page.locator('.bits > *').evaluateAll((all) => all.map((each) => each.matches('.secret')));
  await poll(tints).toEqual(registers.map(Boolean));
  await page.locator('.memory .secret').first().waitFor();

  const r1 = page.locator('.bits > *').nth(1);
  await page.locator('.bits > *').first().press('ArrowDown');
  await page.keyboard.press('Enter');
  await expectAt(page, stepsWhere((step) => step < 5000 && writes[step] & 2).at(-1));
  expect(await r1.evaluate((element) => element === document.activeElement)).toBe(true);
  await seek(page, 5000);
  for (const key of ['ArrowRight', 'ArrowRight', 'Enter']) await page.getByRole('grid').press(key);
  await expectAt(
    page,
    storesTo(1).findLast((step) => step < 5000),
  );
  await seek(page, 3);
  await press(page, 'Where was it written?');
  await poll(() => statusOf(page)).toBe('Nothing has written a[1] since the call began.');

  await page.getByLabel('Go to an address').fill('sp');
  await page.keyboard.press('Enter');
  await poll(() => page.getByLabel('Area').inputValue()).toBe('stack');
  expect(await page.locator('.memory .secret').count()).toBe(0);
});

test("the AVR's tables in flash are shown, apart from the data at the same addresses", async () => {
  const { program } = await Kernel.load('dilithium/ntt/barrett-ct', { cpu: 'avr' });
  const { name, address } = program.elf.symbols.find(({ name }) => /twiddles/.test(name));
  const flash = program.elf.segments[0].bytes;
  const page = await debug(`/explore/dilithium/ntt/barrett-ct?cpu=avr&debug=memory&type=i32&memory=${name}`);
  await poll(() => cellsOn(page)).toEqual([...new Int32Array(flash.slice(address, address + 32).buffer)]);
  await page.getByLabel('Go to an address').fill(String(address + 8));
  await page.keyboard.press('Enter');
  await poll(() => page.getByLabel('Chosen memory').textContent()).toMatch(/\[2\]: 4 bytes at .* in flash/);
});

test('macros unfold, and rows have the cycles of a profile', async () => {
  const page = await debug(`${NTT}&debug=profile`);
  const costs = profile(kernel.run());
  await poll(async () => toNumber(await page.locator('.debug-table td.count').first().textContent())).toBe(
    costs.lines[0].cycles,
  );
  const height = () => page.locator('.source > div').evaluate((rows) => rows.clientHeight);
  const folded = await height();
  await page.locator('.fold', { hasText: '+' }).first().click();
  expect(await height()).toBeGreaterThan(folded);
  await page.getByLabel('Show code as').selectOption('disassembly');
  await seek(page, 2000);
  const { cycles, executions } = costs.addresses.find(({ address }) => address === addresses[2000]);
  expect(toNumber(await page.locator('.source [aria-current] .spent').textContent())).toBe(cycles);
  await poll(() => page.getByLabel('Chosen row').textContent()).toContain(
    `It runs ${executions} times, for ${cycles} cycles`,
  );
});

test('a finding, its path and its witness each lead to their moment', async () => {
  const { findings, witness } = await check({ kernel });
  const page = await debug(`${NTT}&debug=checks`);
  await press(page, 'Timing leak');
  await expectAt(page, findings[0].position);
  await page.locator('.findings summary').click();
  await page.locator('.findings ol button').first().click();
  await expectAt(page, findings[0].path.steps[0].position);
  await page.getByRole('button', { name: /with another$/ }).click();
  await poll(async () => (await machinesOn(page))[0].cycles).toBe(witness[1].cycles);
});

test('another layout or board gives the cycles of a headless run, and a bad layout keeps the run', async () => {
  const page = await debug(`${NTT}&debug=board&at=${end.position}`);
  const expectCycles = (cycles) => poll(async () => (await machinesOn(page))[0].cycles).toBe(cycles);
  const slow = kernel.run({ buffers: 0x2001c000 }).cycles;
  expect(slow).toBeGreaterThan(end.cycle);
  await page.getByRole('combobox', { name: 'Layout' }).selectOption('Buffers in slow RAM');
  await expectCycles(slow);
  await page.getByLabel('Buffers from').fill('0x10');
  await page.keyboard.press('Enter');
  await page.locator('.lead .problem').waitFor();
  await expectCycles(slow);
  await page.getByRole('combobox', { name: 'Board' }).selectOption('sam3x8e');
  await expectCycles((await Kernel.load(ID, { board: 'sam3x8e' })).run().cycles);
});

test.for(SCREENS)('every panel of a scheme is accessible at $viewport.width pixels', async (screen) => {
  const page = await debug(
    '/explore/ml-kem-512/decaps/haz24?cpu=cortex-m4&debug=breakpoints&break=kyber_ntt&memory=dk',
    screen,
  );
  await press(page, 'Continue');
  const sights = {
    Calls: '.debug-table tr:has-text("kyber_ntt")',
    Memory: '.memory .secret',
    Profile: 'caption',
    Checks: '.findings summary',
    Board: '.debug-form',
    FPU: '.floats',
    Breakpoints: '.debug-table',
  };
  for (const [name, sight] of Object.entries(sights)) {
    await press(page, name);
    await page.locator(sight).first().waitFor();
    await expectAccessible(page, name === 'Memory' ? '.debugger' : '.debug-panels');
  }
  await press(page, 'Calls');
  await press(page, 'Out');
  await page.locator(sights.Calls).waitFor({ state: 'detached' });
});

test("a user's own function is debugged alike", async () => {
  const page = await open('/workbench/?cpu=avr');
  await press(page, 'Start from an example');
  await press(page, 'Debug');
  await page.getByRole('gridcell').nth(2).click();
  await press(page, 'Watch writes');
  await press(page, 'Continue');
  await poll(() => statusOf(page)).toBe('The next instruction writes argument 1[2].');
  expect(await page.locator('.source [aria-current] code').textContent()).toMatch(/^st /);
});

test('in a long run, a search and a check can be cancelled, and stepping goes on meanwhile', async () => {
  // The key is never written, and each four watchpoints take a whole run.
  const watches = Array.from({ length: 64 }, (_, offset) => `write:sk:${offset}:1`);
  const page = await debug(`/explore/ml-dsa-65/sign/hks24?cpu=avr&debug=breakpoints&watch=${watches}&at=999999999`);
  const last = await positionOn(page);
  await page.getByText('one more takes the place of the oldest').waitFor();
  await page.getByRole('button', { name: 'Remove sk[63]' }).waitFor();
  await press(page, 'Continue back');
  await press(page, 'Cancel');
  await poll(() => statusOf(page)).toBe('Cancelled.');
  await press(page, 'Checks');
  await page.getByText(/^Checking: \d+ million/).waitFor();
  await press(page, 'Step back');
  await expectAt(page, last - 1);
  await press(page, 'Cancel');
  await poll(() => page.workers().length).toBe(1);
});
