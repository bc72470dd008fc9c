import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { modular } from '../reference/index.ts';
import { run } from './index.ts';

const ENCAPS = 'ml-kem-512/encaps';
const textOf = (path) => readFileSync(new URL(`../../docs/schemes/${path}`, import.meta.url), 'utf8');
const [MY_NTT, ADAPTER] = ['my_ntt.S', 'adapter.S'].map((name) => ({ name, text: textOf(`example/${name}`) }));
const runWith = (id, ...replace) => run(id, { cpu: 'cortex-m4', replace });

/** Applies `steps` to r4, for each coefficient of the polynomial that `pointer` points at. */
const onEach = (pointer, steps) => `push {r4-r6}; add r12, ${pointer}, #512
  1: ldrsh r4, [r12, #-2]!; ${steps}; strh r4, [r12]; cmp r12, ${pointer}; bne 1b; pop {r4-r6}`;

/** The example's transform, with steps on each coefficient before and after it. */
const nttWith = ({ before = 'nop', after = 'nop' }) => ({
  text: `.syntax unified; .global kyber_ntt
    kyber_ntt: ${onEach('r0', before)}
    push {r0, lr}; ldr r1, =my_twiddles; bl my_ntt; pop {r0, lr}
    ${onEach('r0', after)}; bx lr`,
});

const times = (factor) => `ldr r5, =${modular.plantardForm(factor, 3329)}; smulwb r4, r5, r4
  movw r5, #3329; movw r6, #8*3329; smlabb r4, r4, r5, r6; asr r4, #16`;

test('the manual’s example is right, and costs what the manual says', async () => {
  const result = await runWith('ml-kem-768/encaps/haz24', MY_NTT, ADAPTER);
  const [ntt, ...others] = result.replacements;
  expect([result.correct, others]).toEqual([true, []]);
  expect(result.request).toBeDefined();
  expect(ntt).toMatchObject({
    symbol: 'kyber_ntt',
    file: 'adapter.S',
    testedAs: 'kyber/ntt/plantard',
    verdict: 'right',
  });
  expect(result.originalCycles).toBe((await runWith('ml-kem-768/encaps/haz24')).cycles);
  expect(result.regions.forward - result.originalRegions.forward).toBeCloseTo(result.cycleChange, -2);
  // Encapsulation transforms three polynomials. Where the code lies may change a fetch or two.
  expect(result.cycleChange / (ntt.cycles - ntt.originalCycles)).toBeCloseTo(3, 2);

  const manual = textOf('README.md');
  expect(manual).toContain(ADAPTER.text);
  for (const figure of [ntt.cycles, result.cycleChange]) expect(manual).toContain(figure.toLocaleString('en'));
});

test('a result that is right up to a constant factor is recognised', async () => {
  const { correct, replacements } = await runWith(ENCAPS, MY_NTT, nttWith({ after: times(2 ** 16) }));
  expect(correct).toBe(false);
  expect(replacements).toMatchObject([{ verdict: 'scaled', factor: modular.centred(2 ** 16, 3329) }]);
  expect(replacements[0].problem).toContain('ours times -1044 = 2^16 modulo 3329');
});

test('factors that cancel are accepted, also in a product that accumulates', async () => {
  // Negating the public operand negates a base product, and leaves the earlier sum as it was.
  const negating = (symbol, register) =>
    `.text; .global ${symbol}; ${symbol}: ${onEach(register, 'negs r4, r4')}; b own_${symbol}\n`;
  const ours = (name) => readFileSync(new URL(`../../native/armv7m/ntt16/${name}`, import.meta.url), 'utf8');
  const file = (name, ...adapters) => ({
    name,
    text: ours(name).replaceAll('kyber_', 'own_kyber_') + adapters.join(''),
  });
  const replace = [
    file('m4_basemul_plantard_3329.S', negating('kyber_asymmetric', 'r1'), negating('kyber_accumulate', 'r1')),
    file('m4_intt_plantard_3329.S', negating('kyber_intt', 'r0')),
  ];
  const { correct, replacements } = await run(ENCAPS, { cpu: 'cortex-m4', replace, read: ours });
  expect(replacements).toMatchObject(Array(3).fill({ verdict: 'scaled', factor: -1 }));
  expect(correct).toBe(true);
});

test.for([
  ['a wrong result', 'adds r4, #1', 'wrong', /^With seed 1, a\[0\] is .* should be congruent/],
  ['a result that is too large', 'add r4, #3*3328; add r4, #3', 'out-of-range', /outside its range/],
])('%s is found alone', async ([, after, verdict, problem]) => {
  const { correct, replacements } = await runWith(ENCAPS, MY_NTT, nttWith({ after }));
  expect(correct).toBe(false);
  expect(replacements).toMatchObject([{ verdict, problem: expect.stringMatching(problem) }]);
});

test('a function that fails only on inputs that the scheme never met is still wrong', async () => {
  const { correct, problem, outputs } = await runWith(ENCAPS, MY_NTT, nttWith({ before: 'ssat r4, #13, r4' }));
  expect(outputs).toEqual((await runWith(ENCAPS)).outputs);
  expect([correct, problem]).toEqual([false, expect.stringMatching(/^kyber_ntt fails alone/)]);
});

test('a function that hangs is stopped while it is alone', async () => {
  const hanging = { text: '.global kyber_ntt\nkyber_ntt: b kyber_ntt' };
  await expect(runWith(ENCAPS, hanging)).rejects.toThrow('kyber_ntt was tested alone, as kyber/ntt/plantard');
});

test('a function with no kernel of its own is left to the whole run', async () => {
  const { correct, replacements } = await runWith(ENCAPS, { text: '.global sha3_256\nsha3_256: bx lr' });
  expect([correct, replacements]).toMatchObject([false, [{ symbol: 'sha3_256', verdict: 'untested' }]]);
});

test('a part of a kernel is tested inside that kernel', async () => {
  const replace = [{ text: '.global striding_toom4_basemul\nstriding_toom4_basemul: ret' }];
  const { replacements } = await run('lightsaber/keygen/striding-toom4', { cpu: 'avr', replace });
  expect(replacements).toMatchObject([{ testedAs: 'polymul/multiply/striding-toom4', verdict: 'wrong' }]);
});

test('a misspelt operation is answered with the nearest', async () => {
  await expect(runWith('dilithum/ntt/barrett-ct')).rejects.toThrow('did you mean `dilithium/ntt`?');
});

test('leaving out the regions and the sources changes nothing else', async () => {
  const options = { cpu: 'cortex-m3', withRegions: false, withSources: false };
  const [plain, lean] = [await run('kyber/ntt', { cpu: 'cortex-m3' }), await run('kyber/ntt', options)];
  expect(plain.regions).toHaveProperty('butterfly');
  expect(lean).toEqual({ ...plain, regions: {} });
  expect(lean.request.kernel.sources.size).toBe(0);
});
