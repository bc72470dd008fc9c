// A reader of hks24 checks its first claim, follows a coefficient, and sends someone that moment.

import { expect, test } from 'vitest';
import { run } from '../../library/index.ts';
import { expectAccessible, machinesOn, open, poll, press, SCREENS, toNumber } from '../page.testing.ts';

const follow = (page, name) => page.getByRole('link', { name, exact: true }).first().click();

async function checkClaim(page) {
  await follow(page, 'Papers');
  await page.getByRole('link', { name: /^Multiplying Polynomials/ }).click();
  const claim = page.getByRole('row', { name: /Barrett over Montgomery, one multiplication/ });
  await poll(() => claim.locator('td').allTextContents()).toEqual(['1.92×', '1.92×', '23 / 12', 'Table 7']);
  for (const [cycles, method] of Object.entries({ 23: 'montgomery-ct', 12: 'barrett-approx' })) {
    await follow(page.getByRole('listitem').filter({ hasText: '1.92×' }), cycles);
    await page.getByText(`With the splitting into halves, it takes ${cycles}.`).waitFor();
    expect(page.url()).toContain(`dilithium/modmul/${method}`);
    await page.goBack();
  }
  await follow(claim, 'Table 7');
  await poll(() => page.locator('.sheet:focus').evaluateAll((all) => all.map(({ id }) => id))).toEqual(['table-7']);
}

/** What a sender and a recipient must have in common. */
async function viewOf(page) {
  const current = page.locator('.trail [aria-current]');
  await current.first().waitFor();
  return {
    machines: await machinesOn(page),
    caption: await page.locator('figcaption', { hasText: 'One coefficient.' }).textContent(),
    values: await page.locator('.trail b').allTextContents(),
    instruction: await current.last().locator('code').textContent(),
  };
}

async function followCoefficient(page) {
  const { inputs, outputs } = await run('polymul/multiply/nussbaumer', {
    cpu: 'cortex-m3',
    input: await inputsOn(page),
  });
  await press(page, 'One coefficient');
  await page.getByLabel('Operand').selectOption('b, through Hom-V');
  await page.getByLabel('Coefficient', { exact: true }).selectOption('100');
  await page.getByLabel('Layer 0 takes it to', { exact: true }).selectOption('row 20, place 6');
  const steps = page.locator('.trail li');
  expect(toNumber(await steps.first().locator('b').textContent())).toBe(inputs.b[100]);
  for (const step of await steps.all()) {
    if (!(await step.getAttribute('aria-current'))) await press(page, 'Next stage');
    await poll(() => step.getAttribute('aria-current')).toBe('step');
    const instruction = await step.locator('code').textContent();
    expect(await page.locator('.commentary code').first().textContent()).toBe(instruction);
    const [{ registers }] = await machinesOn(page);
    expect(registers[/r(\d+)/.exec(instruction)[1]] | 0).toBe(toNumber(await step.locator('b').textContent()));
  }
  const [where, value] = await steps.last().locator('span, b').allTextContents();
  expect(toNumber(value)).toBe(outputs.c[/\d+/.exec(where)[0]]);
}

async function inputsOn(page) {
  const read = async (name) => (await page.getByLabel(name, { exact: true }).inputValue()).split(',').map(Number);
  return { a: await read('a'), b: await read('b') };
}

test('a reader checks 1.92, follows a coefficient and shares the moment', { timeout: 180_000 }, async () => {
  const page = await open('/', SCREENS[0]);
  await checkClaim(page);
  await follow(page, 'Nussbaumer');
  await followCoefficient(page);

  await press(page, 'Inverse layer 2');
  await page.locator('.trail [aria-current]', { hasText: 'Inverse layer 2' }).waitFor();
  const sent = await viewOf(page);
  await press(page, 'Share');
  const route = new URL(await page.getByLabel('The link').inputValue()).hash.slice(1);

  const recipient = await open(`${encodeURI(route)}).`, SCREENS[1]);
  expect(await viewOf(recipient)).toEqual(sent);
  expect(await recipient.getByRole('alert').count()).toBe(0);
  await expectAccessible(recipient);

  await recipient.evaluate((hash) => (location.hash = hash), route.replace(/(?<=&at=\d\d).*/, ''));
  await poll(() => recipient.getByRole('alert').textContent()).toMatch(/cut short/);
});
