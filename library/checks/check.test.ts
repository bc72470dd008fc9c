import { describe, expect, test } from 'vitest';
import { evaluateFormula } from '../assembler/index.ts';
import { BINARY_OPERATORS, UNARY_OPERATORS } from '../assembler/expressions/operators.ts';
import { Kernel } from '../catalog/index.ts';
import { TwiddleError } from '../errors.ts';
import { parseArgumentWords } from '../machine/index.ts';
import { check, describeFinding, SecretTracker } from './index.ts';
import { requestFor } from './sources.testing.ts';

const checked = async (cpu, source, args, options) => check(await requestFor(cpu, source, args), options);
const messagesOf = ({ findings }) => findings.map(({ kind, message }) => `${kind}: ${message}`);
const wordsOf = ({ args }) => parseArgumentWords(args, { seed: 1, ramBytes: 4096 });

describe('faults that have been reported in public', () => {
  test('s20 as scratch is named, and s15 is free', async () => {
    expect(messagesOf(await checked('cortex-m4', 'vmov s20, r0 / bx lr', '3329'))).toEqual([
      'clobbered-register: f returns with s20 changed, but must preserve it.',
    ]);
    expect((await checked('cortex-m4', 'vmov s15, r0 / bx lr', '3329')).findings).toEqual([]);
  });

  test.each(['cortex-m3', 'cortex-m4'])(
    'a secret divided by q leaks on the %s, with a witness that runs',
    async (cpu) => {
      const request = await requestFor(cpu, 'udiv r0, r0, r1 / bx lr', 'secret:8320 3329');
      const { findings, witness } = await check(request);
      expect(findings).toMatchObject([{ kind: 'secret-latency', function: 'f', file: 'f.s', line: 4, position: 0 }]);
      expect(witness.map(({ args }) => args[1])).toEqual(['3329', '3329']);
      expect(witness.map((each) => request.program.call('f', wordsOf(each)).cycles)).toEqual(
        witness.map(({ cycles }) => cycles),
      );
      expect(witness[0].cycles).not.toBe(witness[1].cycles);
    },
  );

  test('the fourth doubling of 3328 outgrows its lane', async () => {
    const doubled = (times) =>
      checked('cortex-m4', `${'sadd16 r0, r0, r0 / '.repeat(times)}bx lr`, '0x0d000d00', { signed: 16 });
    expect((await doubled(3)).findings).toEqual([]);
    expect((await doubled(4)).findings).toMatchObject([
      { kind: 'overflow', line: 7, message: 'sadd16 gives 53248, which wraps round to -12288 in 16 bits.' },
    ]);
  });

  test("Montgomery's reduction breaks |r| < q at q·2³¹ and nowhere beside it", async () => {
    const source = `@: out r: i32 = r0 within -8380416 .. 8380416
      ldr r2, =58728449 / mul r0, r0, r2 / ldr r2, =8380417 / smull r0, r2, r0, r2 / sub r0, r1, r2 / bx lr`;
    const edge = 8380417n << 31n;
    const reports = await Promise.all([edge, edge - 1n, -edge].map((a) => checked('cortex-m4', source, `i64:${a}`)));
    expect(reports.map(messagesOf)).toEqual([
      ['range: The output r of f is 8380417, outside its range of -8380416 to 8380416.'],
      [],
      [],
    ]);
    expect(reports.map(({ bounds }) => bounds[0].greatest)).toEqual([8380417n, 114592n, 0n]);
  });
});

describe('a finding', () => {
  test('has the way of the secret, and the position to seek to', async () => {
    const source = 'ldr r2, [r0, #4] / movs r3, #1 / push {r2, r3} / pop {r0, r1} / cmp r0, r1 / beq 1f / 1: bx lr';
    const request = await requestFor('cortex-m3', source, 'secret:buf:8');
    const [{ path, position, address }] = (await check(request)).findings;
    expect([path.source, path.steps.map(({ line }) => line - 3)]).toEqual(['byte 4 of argument 1', [1, 3, 4, 5]]);
    request.program.call('f', request.args);
    request.program.machine.seek(position);
    expect(request.program.machine.state().pc).toBe(address);
  });

  test('stands for all that a macro or a loop repeats', async () => {
    const source =
      '.macro leak / udiv r2, r0, r1 / .endm / movs r1, #5 / 1: leak / leak / subs r1, #1 / bne 1b / bx lr';
    expect((await checked('cortex-m3', source, 'secret:9')).findings).toMatchObject([
      { count: 10, addresses: 2, line: 5, stack: [{ line: 8 }, { line: 5, macro: 'leak' }] },
    ]);
  });

  test('names the calls that led to it', async () => {
    const source =
      'push {r4, lr} / bl g / pop {r4, pc} / g: push {r4, lr} / bl h / pop {r4, pc} / h: udiv r0, r0, r0 / bx lr';
    const [{ callers }] = (await checked('cortex-m3', source, 'secret:9')).findings;
    expect(callers).toMatchObject([
      { line: 5, position: 1 },
      { line: 8, position: 3 },
    ]);
  });

  test('is kept when the run then faults', async () => {
    const { findings, fault } = await checked('cortex-m3', 'cbz r0, 1f / nop / 1: ldr r0, [r1] / bx lr', 'secret:1 4');
    expect([findings.length, fault.kind, fault.location.line]).toEqual([1, 'bad-read', 6]);
  });

  test("comes from a secret symbol's contents, in RAM or in the AVR's flash", async () => {
    const key = 'key: .byte 1, 2';
    const reports = [
      await checked('cortex-m3', `ldrb r0, [r0, #1] / cbz r0, 1f / nop / 1: bx lr / .data / ${key}`, 'secret:sym:key'),
      await checked('avr', `movw r30, r24 / lpm r24, Z / sbrc r24, 0 / nop / ret / ${key}`, 'secret:sym:key'),
    ];
    expect(reports.map(({ findings }) => findings.map(({ path }) => path.source))).toEqual([
      ['byte 1 of argument 1'],
      ['byte 0 of argument 1'],
    ]);
  });
});

test.each([
  ['avr', 'add r24, r22 / adc r25, r23 / ret', 'i16:30000 i16:3329', 16, 1],
  ['avr', 'add r24, r22 / adc r25, r23 / ret', 'i16:300 i16:-3329', 16, 0],
  ['avr', 'add r22, r18 / adc r23, r19 / adc r24, r20 / adc r25, r21 / ret', '30000 30000', 16, 0],
  ['avr', 'add r22, r18 / adc r23, r19 / adc r24, r20 / adc r25, r21 / ret', '2000000000 2000000000', 32, 1],
  ['cortex-m0plus', 'subs r0, r0, r1 / bx lr', '-30000 3329', 16, 1],
  ['cortex-m3', 'subs r0, r0, r1 / bx lr', '-2000000000 2000000000', 32, 1],
  ['cortex-m3', 'cmp r0, r1 / bx lr', '-2000000000 2000000000', 32, 0],
  ['cortex-m3', 'mul r0, r0, r0 / mul r1, r1, r1 / sub r0, r0, r1 / bx lr', '46341 46340', 32, 0],
])('on %s, %s of %s wraps in %i bits %i times', async (cpu, source, args, signed, count) => {
  expect((await checked(cpu, source, args, { signed })).findings.length).toBe(count);
});

test("the emulator's formulas are the assembler's", async () => {
  const formulas = [
    ...[...BINARY_OPERATORS.keys()].map((operator) => `r0${operator}r1`),
    ...[...UNARY_OPERATORS.keys()].map((operator) => `${operator}r0`),
    'a - r0.hi',
  ];
  const lines = formulas.map((formula) => `@: let v: i64 = ${formula} within 0 .. 0`);
  const request = await requestFor('cortex-m3', ['@: in a: i32 = r0', 'nop', ...lines, 'bx lr'].join('\n'));
  const values = request.program.annotations.flatMap(({ statement }) => statement.value ?? []);
  for (const args of [
    [7, 3],
    [-7, 2],
    [5, 5],
    [0, 9],
    [9, 0],
    [-(2 ** 31), -1],
    [-1, 63],
    [1, 64],
    [0, 0],
  ]) {
    const leaf = ({ kind, registers }) => BigInt(kind === 'lane' ? args[0] >> 16 : args[registers?.[0] ?? 0]);
    const { bounds } = await check({ ...request, args });
    expect(bounds.map(({ least }) => least)).toEqual(values.map((value) => evaluateFormula(value, leaf)));
  }
});

test("a replacement is held to the catalog's contract, and an output must be written", async () => {
  const text =
    '.syntax unified; .thumb; .global dilithium_ntt\ndilithium_ntt: mvn r1, #1 << 31\nstr r1, [r0, #8]\nbx lr';
  const kernel = await Kernel.load('dilithium/ntt/barrett-ct', { cpu: 'cortex-m3', replace: [{ text }] });
  expect(messagesOf(await check({ kernel }))).toEqual([
    expect.stringMatching(/^range: The output a\[2\] of dilithium_ntt is 2147483647/),
  ]);
  const idle = [{ text: '.thumb; .global nussbaumer_hom_v\nnussbaumer_hom_v: bx lr' }];
  expect(
    messagesOf(await check({ kernel: await Kernel.load('nussbaumer/hom-v', { cpu: 'cortex-m3', replace: idle }) })),
  ).toEqual(['uninitialised: The output vectors[0] is never written.']);
});

test('an overflow names its annotation by its place only if that is another line', async () => {
  const messagesFor = async (gap) =>
    messagesOf(await checked('cortex-m3', `adds r0, r0${gap}@: let sum: i32 = r0 / bx lr`, '0x40000000'));
  expect(await messagesFor(' ')).toEqual([expect.stringContaining('but its annotation says')]);
  expect(await messagesFor(' / ')).toEqual([expect.stringContaining('but f.s:5 says')]);
});

test('an output that is named like the input is another buffer all the same', async () => {
  const source = `@: out a: i16[1] = [r1] within 0 .. 5
    @: in a: i16[1] = [r0] within 0 .. 9
    ldrh r2, [r0] / strh r2, [r1] / bx lr`;
  const { search } = await checked('cortex-m3', source, 'i16s:9 buf:2', { search: true });
  expect(search.failure).toEqual({ args: ['i16s:6', 'buf:2'] });
});

test('forgotten arguments are suggested', async () => {
  await expect(checked('cortex-m3', '@: in a: i16[4] = [r0] within -8 .. 8 secret / bx lr')).rejects.toThrow(
    /given none.*: secret:buf:8:mod16:17$/,
  );
});

test('misuse is a TwiddleError', async () => {
  const request = await requestFor('cortex-m3', '@: in a: i32 = r0 / bx lr', '5');
  const attempts = [
    ...[undefined, 5, {}, request.program, Promise.resolve(request), { kernel: 'kyber/ntt' }].map((run) => check(run)),
    ...[null, 16, { onProgress: 1 }, { search: { within: 2 } }].map((options) => check(request, options)),
    SecretTracker.of(undefined),
    check(request).then(describeFinding),
  ];
  const errors = await Promise.all(attempts.map((attempt) => attempt.catch((error) => error)));
  expect(errors.filter((error) => !(error instanceof TwiddleError))).toEqual([]);
});

test('a run that takes an interrupt is refused', async () => {
  const source = 'rjmp 2f / .org 60 / rjmp 1f / 2: ldi r24, 1 / sts 0x6f, r24 / sts 0x81, r24 / sei / 1: rjmp 1b';
  await expect(checked('avr', source)).rejects.toThrow('takes an interrupt');
});

describe('a search', () => {
  test('shrinks a number to the first that fails', async () => {
    const source = '@: in a: i32 = r0 within 0 .. 100000\nmul r0, r0, r0 @: let square: i32 = r0\nbx lr';
    expect((await checked('cortex-m3', source, '3', { search: true })).search.failure).toEqual({ args: ['46341'] });
  });

  test('of a sound kernel reports the largest values that it met', async () => {
    const kernel = await Kernel.load('kyber/ntt/barrett', { cpu: 'avr' });
    const [once, searched] = [await check({ kernel }), await check({ kernel }, { search: { runs: 100 } })];
    const peakOf = ({ bounds }) => bounds.find(({ name }) => name === 'out a').greatest;
    expect([searched.findings, searched.search]).toEqual([[], { runs: 100 }]);
    expect(peakOf(searched)).toBeGreaterThan(peakOf(once));
  });

  test.each([
    ['bx lr', 'buf:4:1', true, 'nothing to search for'],
    ['nop @: let a: i32 = r0 / bx lr', 'buf:4', true, 'No input has a range'],
    ['@: in a: i32 = r0 within 5 .. 9 / bx lr', '5', { within: [0, 2] }, 'never within 0..2'],
    ['bx lr', '', { runs: 0 }, 'at least 1 run'],
  ])('of %s is refused', async (source, args, search, message) => {
    await expect(checked('cortex-m3', source, args, { search })).rejects.toThrow(message);
  });
});

// This is how newlib's strlen finds the end, eight bytes at a time.
test.each([
  ['0x00414141', []],
  ['0x41414141', ['uninitialised']],
])('sel over bytes that were never written, behind the word %s', async (word, kinds) => {
  const source = `sub sp, #8 / pop {r1, r2} / mvn r2, #0 / movs r3, #0 / uadd8 r0, r0, r2 / sel r0, r3, r2
    uadd8 r1, r1, r2 / sel r1, r0, r2 / cbnz r1, 1f / nop / 1: movs r0, #0 / bx lr`;
  const { findings } = await checked('cortex-m4', source, word);
  expect(findings.map(({ kind }) => kind)).toEqual(kinds);
});

test.each([
  [0x100, []],
  [0x10, ['uninitialised']],
])('clz of %d with a low byte that was never written', async (word, kinds) => {
  const source = 'sub sp, #8 / pop {r1, r2} / uxtb r1, r1 / orrs r0, r1 / clz r0, r0 / bx lr';
  const { findings } = await checked('cortex-m4', source, String(word));
  expect(findings.map(({ kind }) => kind)).toEqual(kinds);
});
