import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { Kernel, load } from '../../library/index.ts';
import { asSaved, exampleFiles } from '../../scripts/package/example.testing.ts';
import {
  blockStorage,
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
import { KEPT_LINK, KEPT_RECORD } from './work/samples.testing.ts';

const MODMUL = '/workbench/dilithium/modmul/barrett-approx?cpu=cortex-m3';
const OWN = '/workbench/?cpu=cortex-m3';
const MAIN = 'native/armv7m/dilithium/modmul_barrett_approx.S';

const verdictOn = (page) => page.locator('.verdict[aria-busy=false]').textContent();
const expectVerdict = (page, pattern) => poll(() => verdictOn(page)).toMatch(pattern);
const costsOn = async (page, name = 'Cost') =>
  (await page.getByRole('table', { name, exact: true }).locator('tbody tr').first().locator('td').allTextContents())
    .slice(0, 2)
    .map(toNumber);
const expectExtraCycles = (page, extra) => poll(async () => (await costsOn(page)).reduce((a, b) => b - a)).toBe(extra);

/** Finds a text by the editor's own search, and types over it. It needs no pointer. */
async function replace(page, from, to) {
  await page.locator('.cm-content').press('Control+Home');
  await page.keyboard.press('Control+f');
  await page.keyboard.insertText(from);
  await page.keyboard.press('End');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Escape');
  await page.keyboard.insertText(to);
}

/** Each call makes the multiplication one cycle slower. */
async function addNop(page, extra) {
  await replace(page, 'bx    lr', 'nop\nbx    lr');
  await expectExtraCycles(page, extra);
  await page.getByText('Saved in this browser').waitFor();
}

async function choose(page, button, files) {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', { name: button }).press('Enter'),
  ]);
  await chooser.setFiles(files);
}

const textFile = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

/** Drags real files onto the page, as from a file manager. */
async function drop(page, files) {
  const root = mkdtempSync(join(tmpdir(), 'workbench-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), contents);
  }
  const tops = [...new Set(Object.keys(files).map((name) => join(root, name.split('/')[0])))];
  const browser = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await browser.send('Input.dispatchDragEvent', {
      type,
      x: 300,
      y: 300,
      data: { items: [], files: tops, dragOperationsMask: 1 },
    });
  }
}

async function savedCount(page) {
  await press(page, 'Saved work');
  const count = await page.locator('.saved-work li').count();
  await press(page, 'Saved work');
  return count;
}

test('a kernel is edited, broken and mended', async () => {
  const page = await open('/explore/dilithium/modmul/barrett-approx?cpu=cortex-m3');
  await page.getByRole('link', { name: 'Edit' }).press('Enter');
  await expectVerdict(page, /^Correct/);

  await replace(page, 'asr   r2', 'asrr  r2');
  await expectVerdict(page, /cannot be built.*`asrr` is not/);
  expect(await page.locator('.cm-lintRange-error').allTextContents()).toEqual(['asrr']);
  await page.getByRole('button', { name: /^modmul_barrett_approx.S:\d+$/ }).press('Enter');
  for (const key of ['Delete', 'l']) await page.keyboard.press(key);
  await expectVerdict(page, /`lsrr` is not/);

  await replace(page, 'lsrr  r2', 'lsr   r2');
  await expectVerdict(page, /^Wrong on some inputs.*r is -?\d+/);
  await poll(() => page.locator('.source').textContent()).toContain('lsr   r2');
  await press(page, 'Run it on that input');
  await poll(() => page.locator('.commentary').textContent()).toMatch(/Wrong: r is/);

  await replace(page, 'lsr   r2', '1: b 1b; asr r2');
  await expectVerdict(page, /^Wrong.*endless loop/);
  await replace(page, '1: b 1b', 'nop');
  await expectVerdict(page, /^Correct/);
  const text = readFileSync(MAIN, 'utf8').replace('asr   r2', 'nop; asr r2');
  const headless = [{}, { [MAIN]: text }].map(
    async (edits) => (await Kernel.load('dilithium/modmul/barrett-approx', { cpu: 'cortex-m3', edits })).run().cycles,
  );
  expect(await costsOn(page)).toEqual(await Promise.all(headless));

  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download')]);
  const archive = unzipSync(readFileSync(await download.path()));
  expect(strFromU8(archive[MAIN])).toBe(text);
  expect(Object.keys(archive)).toContain('native/armv7m/dilithium/barrett.inc');
  await press(page, 'Revert this file');
  await expectExtraCycles(page, 0);
});

test('a finding leads to its moment of the run, and to its line', async () => {
  const page = await open(MODMUL);
  await page.getByText('The checkers find nothing in this run.').waitFor();
  await replace(page, 'pop   {r4}', 'smull r1, r2, r0, r4\npop {r4}');
  await page.getByRole('button', { name: 'Timing leak' }).press('Enter');
  await poll(() => page.locator('.source [aria-current]').textContent()).toContain('smull r1, r2, r0, r4');
  expect(await page.evaluate('document.activeElement.ariaLabel')).toBe('Timeline');
  expect(await page.locator('.cm-lintRange-warning').allTextContents()).toEqual([expect.stringContaining('smull')]);
  await page
    .locator('.findings')
    .getByRole('button', { name: /^modmul_barrett_approx.S:/ })
    .press('Enter');
  expect(await page.locator('.cm-activeLine').textContent()).toContain('smull');
  await expectAccessible(page);
});

test('a whole signature runs with an edit of a macro', async () => {
  const page = await open('/workbench/dilithium/ntt/barrett-ct?cpu=cortex-m3');
  await press(page, 'barrett.inc');
  await replace(page, '@ The high word of a*b is never needed.', 'mov r0, r0');
  await poll(async () => (await costsOn(page)).reduce((a, b) => b - a)).toBeGreaterThan(1000);
  await page.getByText('Run a whole scheme').press('Enter');
  const id = 'ml-dsa-44/sign/hks24';
  await page.getByLabel('Scheme', { exact: true }).selectOption(id);
  await press(page, 'Run the scheme');
  await page.getByText('output matches the reference').waitFor();
  const path = 'native/armv7m/dilithium/barrett.inc';
  const edits = { [path]: readFileSync(path, 'utf8').replace('@ The high word of a*b is never needed.', 'mov r0, r0') };
  const [original, edited] = await costsOn(page, 'Cost of the scheme');
  expect(edited).toBe((await Kernel.load(id, { cpu: 'cortex-m3', edits })).run().cycles);
  expect(edited).toBeGreaterThan(original + 1024);
});

const SCALE = `\ufeff.syntax unified\r
.include "../common/step.inc"\r
poly .req r0\r
value .req r2\r
.global scale\r
scale:\r
1:\tldr value, [poly]\r
\tadds value, #STEP\r
\tstr value, [poly], #4\r
\tsubs r1, #1\r
\tbne 1b\r
\tb finish\r
`;
const FINISH = '.global finish\nfinish:\n movs r0, #99\n bx lr\n';

test('a dropped folder is called through the form, and what is missing is asked for', async () => {
  const page = await open(OWN);
  await drop(page, { 'my größe/src/scale.S': SCALE, 'my größe/README.md': 'Hello', 'my größe/.git/a.S': 'x' });
  await expectVerdict(page, /cannot find `..\/common\/step.inc`/);
  expect(await page.locator('.file-tabs button').allTextContents()).toEqual(['scale.S error']);
  await choose(page, 'Add step.inc', textFile('other name.txt', '.equ STEP, 10'));
  await expectVerdict(page, /No file here defines finish/);
  await choose(page, 'Add the file that does', textFile('finish.s', FINISH));
  await page.getByLabel('Function').selectOption({ label: 'scale' });

  for (let count = 0; count < 2; count++) await page.getByRole('button', { name: 'Add an argument' }).press('Enter');
  await page.getByLabel('Kind of argument 1').selectOption('i32s:');
  await page.getByLabel('Kind of argument 2').selectOption('');
  await page.getByLabel('Value of argument 2').fill('<b>3');
  await expectVerdict(page, /Argument 2, "<b>3"/);
  await page.getByLabel('Value of argument 2').fill('3');
  await expectVerdict(page, /Returned after.*The result is 99 /);
  await page.getByLabel('Buffers afterwards').selectOption('i32');
  expect(await page.getByLabel('Argument 1 afterwards').inputValue()).toBe('11, 8, 13');

  await page.getByText('No argument is marked secret').waitFor();
  await page.getByLabel('Argument 2 is secret').press('Space');
  await page.getByRole('button', { name: 'Branch on a secret' }).waitFor();

  await poll(() => page.getByLabel('Timeline').getAttribute('max')).toBe('18');
  await seek(page, 8);
  expect(await page.locator('.held').allTextContents()).toEqual(['poly', 'value']);
  await page.getByText('stored 4 bytes at offset 4 of argument 1').waitFor();
  expect(await page.locator('.lifetimes .bar-label').allTextContents()).toContain('value');
});

test('an NTT for another modulus, saved on Windows, is called by its contract and drawn', async () => {
  const page = await open(OWN);
  const files = Object.entries(exampleFiles('src')).map(([name, text]) => [`my größe/${name}`, asSaved(text)]);
  await drop(page, Object.fromEntries(files));
  const sources = exampleFiles('src');
  const cyclesOn = async (cpu, LOG_N) => {
    const name = `${cpu}/ntt.S`;
    const program = await load(
      { name, text: sources[name] },
      { cpu, defines: { LOG_N }, read: (path) => sources[path] },
    );
    return program.call('falcon_ntt', [new Int16Array(2 ** LOG_N)]).cycles.toLocaleString('en');
  };
  await expectVerdict(page, `Returned after ${await cyclesOn('cortex-m3', 9)} cycles`);
  expect(await verdictOn(page)).toContain('Left out: avr/ntt.S (AVR code).');
  expect(await page.locator('.file-tabs [aria-pressed=true]').textContent()).toBe('cortex-m3/ntt.S');
  expect(await page.getByLabel('Fill of argument 1').inputValue()).toBe('mod16:12289');
  await page.getByText('The checkers find nothing in this run.', { exact: true }).waitFor();
  await page.getByRole('button', { name: 'Network', pressed: true }).waitFor();
  await press(page, 'Growth');
  await page.getByText('q is 12,289').waitFor();

  await page.getByLabel('Define').fill('LOG_N=5');
  await expectVerdict(page, `Returned after ${await cyclesOn('cortex-m3', 5)} cycles`);
  expect(await page.getByLabel('Bytes of argument 1').inputValue()).toBe('64');
  await page.getByLabel('Bytes of argument 1').fill('32');
  await page.getByRole('button', { name: 'Access out of bounds' }).first().waitFor();
  await press(page, 'Take the arguments from its contract');
  await page.getByText('Saved in this browser').waitFor();
  await page.getByRole('link', { name: 'AVR', exact: true }).click();
  await expectVerdict(page, `Returned after ${await cyclesOn('avr', 5)} cycles`);

  await press(page, 'Network');
  await page.getByText('NTT of 32 coefficients modulo 12,289').waitFor();
  expect(await page.locator('.fault-notice').count()).toBe(0);
  await replace(page, 'lo8(twiddles + 2)', 'lo8(twiddles + 4)');
  await page.locator('.fault-notice').waitFor();

  await replace(page, 'clr   layer', 'clrr  layer');
  await expectVerdict(page, /cannot be called.*`clrr` is not/);
});

test('a slower Keccak is swapped into a whole signature', async () => {
  const page = await open('/workbench/keccak/permute/tuned?cpu=cortex-m3');
  const slow = exampleFiles('keccak')['permute.S'].replace(
    'sub   sp, #FRAME',
    '$&; mov r1, #1 << 16; 9: subs r1, #1; bne 9b',
  );
  await choose(page, 'Add files', textFile('slow.S', slow));
  await page.getByRole('button', { name: 'slow.S added' }).waitFor();
  await poll(async () => (await costsOn(page))[1]).toBeGreaterThan(200_000);
  await expectVerdict(page, /^Correct/);
  await page.getByText('Run a whole scheme').press('Enter');
  await page.getByLabel('Scheme', { exact: true }).selectOption('ml-dsa-44/verify/tuned');
  await press(page, 'Run the scheme');
  await page.getByText('output matches the reference').waitFor();
  const changeOf = (name) =>
    page
      .getByRole('table', { name: 'Cost of the scheme' })
      .getByRole('row', { name })
      .locator('td')
      .last()
      .textContent();
  expect(await changeOf('in hash')).toMatch(/^\+\d\d,\d{3},\d{3} /);
});

test('a data file keeps its bytes, and a long call can be given more cycles', async () => {
  const page = await open(OWN);
  const text = '.syntax unified\nf: mov r1, #1 << 22\n1: subs r1, #1\nbne 1b\nbx lr';
  await drop(page, { 'long.s': text, key: Uint8Array.of(0xe9, 0x0d, 0x0a, 0x41) });
  await expectVerdict(page, /did not return in 10,000,000 cycles/);
  await press(page, 'Allow 100,000,000 cycles');
  await press(page, 'Add an argument');
  await page.getByLabel('Kind of argument 1').selectOption('file:');
  await page.getByLabel('Value of argument 1').fill('key');
  await poll(() => page.getByLabel('Argument 1 afterwards').inputValue()).toBe('e90d0a41 ');
});

test('an ELF file is called as it is, and a file of another kind gets a message', async () => {
  const { bytes } = await load({ name: 'finish.s', text: FINISH }, { cpu: 'cortex-m3' });
  const page = await open(OWN);
  await drop(page, { 'ntt.c': 'int f(void) { return 1; }' });
  await expectVerdict(page, /ntt.c is C source/);
  await drop(page, { 'firmware.elf': bytes });
  await expectVerdict(page, /The result is 99 /);
  await poll(() => page.locator('.source').textContent()).toContain('movs r0, #99');
  await drop(page, { 'huge.o': new Uint8Array(17 * 2 ** 20) });
  await poll(() => page.getByRole('alert').textContent()).toMatch(/16 MiB/);
  await page.getByRole('link', { name: 'AVR' }).click();
  await expectVerdict(page, /holds Arm code.*switch at the top/);
});

test('work survives a reload, and two tabs keep both their edits', async () => {
  const first = await open(MODMUL);
  await addNop(first, 1);
  await first.reload();
  await expectExtraCycles(first, 1);

  const second = await first.context().newPage();
  await second.goto(first.url().replace(/#.*/, `#${MODMUL}`));
  await addNop(second, 2);
  await first.bringToFront();
  await replace(first, 'bx    lr', 'nop; nop; nop\nbx    lr');
  await poll(() => first.getByRole('alert').textContent()).toMatch(/Another tab/);
  await first.getByText('Saved in this browser').waitFor();
  for (const [page, extra] of [
    [first, 4],
    [second, 2],
  ]) {
    await page.reload();
    await expectExtraCycles(page, extra);
  }
  await press(second, 'Saved work');
  await second.locator('.saved-work a:not([aria-current])').click();
  await expectExtraCycles(second, 4);
  expect(await savedCount(second)).toBe(2);
});

test('a link brings its edit and its moment to a new profile, and overwrites nothing there', async () => {
  const author = await open(MODMUL);
  await addNop(author, 1);
  await replace(author, 'push  {r4}', 'push  {r4}; movs r3, #77 @ <img src=x onerror=alert(1)>');
  await poll(() => author.locator('.source').textContent()).toContain('<img src=x');
  await seek(author, 2);
  const route = await routeOf(author, /at=2&/);

  const reader = await open(MODMUL);
  await addNop(reader, 1);
  await reader.evaluate((hash) => (location.hash = hash), route);
  await poll(() => machinesOn(reader)).toEqual(await machinesOn(author));
  expect((await machinesOn(reader))[0].registers[3]).toBe(77);
  expect([await savedCount(reader), await reader.locator('main img').count()]).toEqual([1, 0]);
  await addNop(reader, 3);
  await poll(() => savedCount(reader)).toBe(2);
  await reader.goBack();
  await expectExtraCycles(reader, 1);

  await reader.evaluate((hash) => (location.hash = hash), route.replace(/(work=.{40}).{9}/, '$1'));
  await poll(() => reader.getByRole('alert').textContent()).toMatch(/damaged/);
  await expectExtraCycles(reader, 0);
  expect(await savedCount(reader)).toBe(2);
});

test('the kept link and the kept record open, and a later release’s record is left alone', async () => {
  const page = await open(KEPT_LINK);
  await expectVerdict(page, /The result is 47 /);
  await poll(() => positionOn(page)).toBe(2);
  const withStore = (records) =>
    page.evaluate(async (added) => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const store = (await done(indexedDB.open('twiddle-lab-work')))
        .transaction('work', 'readwrite')
        .objectStore('work');
      for (const [key, record] of Object.entries(added)) store.put(record, key);
      return done(store.get('later'));
    }, records);
  const later = { ...KEPT_RECORD, version: 2, savedAt: 2e12, work: { files: [] } };
  await withStore({ kept: KEPT_RECORD, later });
  await page.goto(page.url().replace(/#.*/, '?again#/workbench/?cpu=avr'));
  await expectVerdict(page, /The result is 42 /);
  await page.getByLabel('Value of argument 1').fill('5');
  await expectVerdict(page, /The result is 15 /);
  expect(await withStore({})).toEqual(later);
});

test('with storage blocked it works, says so, and keeps the work in the address', async () => {
  const page = await open('/explore/');
  await blockStorage(page);
  await page.goto(page.url().replace(/#.*/, '?again#/workbench/?cpu=avr&mode=embed'));
  await press(page, 'Start from an example');
  await page.getByText('will not save it').waitFor();
  await routeOf(page, /work=\w/);
  await page.reload();
  await expectVerdict(page, /Returned after/);
});

test.each(SCREENS)('passes axe and fits the screen, $colorScheme at $viewport.width pixels', async (screen) => {
  const page = await open(OWN, screen);
  await expectAccessible(page);
  await press(page, 'Start from an example');
  await page.locator('.accesses').waitFor();
  await press(page, 'Saved work');
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Start again' }).click();
  await press(page, 'Start from an NTT');
  await page.getByRole('button', { name: 'Network' }).waitFor();
  await page.evaluate((hash) => (location.hash = hash), MODMUL);
  await expectVerdict(page, /^Correct/);
  await replace(page, 'pop   {r4}', 'pop {r3}; mvns r0, r0');
  await expectVerdict(page, /^Wrong/);
  await expectAccessible(page);
});
