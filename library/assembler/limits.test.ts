import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { errorOf } from './fixtures.ts';
import { Budget } from './limits.ts';

const forever = (body: string) => `.rept 1 << 40\n${body}\n.endr`;
const numbered = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');
const list = (item: string, count: number) => Array<string>(count).fill(item).join(',');
const doubling = (definition: (index: number) => string) => numbered(60, (index) => `#define ${definition(index)}`);
const SELF_INCLUDING = numbered(60, (n) => `#${n === 0 ? 'if' : 'elif'} !defined IN${n}\n#define IN${n}`)
  .replace(/#define (IN\d+)/g, '$&\n#include "main.S"\n#include "main.S"\n#undef $1')
  .concat('\n#endif');

describe('runaway input is refused', () => {
  test.each<[string, string, RegExp]>([
    ['a macro that calls itself', '.macro m\nm\n.endm\nm', /100 inside each other/],
    ['a file that includes itself', '.include "main.S"', /100 inside each other/],
    ['a macro that doubles its calls', '.macro m n\n.if \\n\nm \\n-1\nm \\n-1\n.endif\n.endm\nm 60', /limit of/],
    ['a macro that doubles its argument', '.macro m a\nm \\a\\a\n.endm\nm x', /65,536 characters/],
    ['endless instructions', forever('ldr r0, [r1, #200]'), /statements/],
    ['endless branches', forever('b .'), /limit of/],
    ['endless literals', forever('ldr r0, =far\n.ltorg'), /limit of/],
    ['endless annotations', `n = 1\n${forever('@: let a: i32 = r0 + n within 0 .. n')}`, /limit of/],
    ['endless data', forever(`.byte ${list('1', 1000)}`), /limit of/],
    ['endless addresses', forever(`.word ${list('.', 1000)}`), /limit of/],
    ['endless sums', forever(`x = ${list('1', 400).replaceAll(',', '+')}`), /limit of/],
    ['endless strings', forever(`.ascii "${'\\n'.repeat(1000)}"`), /limit of/],
    ['endless labels', forever('1:'.repeat(1000)), /limit of/],
    ['endless lists', forever(`.irp x, ${list('1', 1000)}\n.endr`), /limit of/],
    ['endless register lists', forever(`push {${list('r0', 1000)}}`), /limit of/],

    ['endless skipping', forever(`.if 0\n${'a:'.repeat(1000)}\n.endif`), /limit of/],
    ['endless searching', forever('.include "./././empty.inc"'), /limit of/],
    ['a huge space', '.space 1 << 40', /16,777,216 bytes/],
    ['a huge space that is known late', '.space size\nsize = 1 << 40', /16,777,216 bytes/],
    ['a space that feeds itself', '1: .space 2f - 1b + 1\n2:', /limit of/],
    ['a space that doubles itself', '1: .space (2f - 1b) * 2 + 1\n2:', /limit of/],
    ['much padding', forever('.byte 1\n.balign 65536'), /limit of/],
    ['a huge file', '@\n'.repeat(2_000_001), /4,000,000 characters/],
    ['a file of many lines', '\n'.repeat(3_000_000), /250,000 lines/],
    ['a huge line', `.byte ${list('1', 40_000)}`, /65,536 characters/],
    ['deep brackets', `.word ${'('.repeat(20_000)}`, /500 operators/],
    ['a symbol that doubles its terms', `${numbered(80, (n) => `a${n} = a${n + 1} * a${n + 1}`)}\n.word a0`, /steps/],
    ['a long chain of symbols', `${numbered(9000, (n) => `a${n} = ~a${n + 1}`)}\n.word a0`, /1,000 steps/],

    ['a header that includes itself', '#include "main.S"', /100 inside each other: main.S includes itself/],
    ['a header that includes itself twice', SELF_INCLUDING, /limit of/],
    ['a #define that doubles its tokens', `${doubling((n) => `A${n} A${n + 1} A${n + 1}`)}\nA0`, /2,000,000 tokens/],
    ['a #define that doubles nothing', `${doubling((n) => `A${n} A${n + 1} A${n + 1}`)}\n#define A60\nA0`, /tokens/],
    ['a #define that doubles its argument', `${doubling((n) => `A${n}(x) A${n + 1}(x x)`)}\nA0(1)`, /tokens/],
    ['a #define that doubles a name', `${doubling((n) => `A${n}(x) A${n + 1}(x ## x)`)}\nA0(a)`, /characters/],
    ['a #define that doubles a string', `${doubling((n) => `A${n}(x) A${n + 1}(#x)`)}\nA0(a)`, /characters/],
    ['a doubling in a condition', `${doubling((n) => `A${n} A${n + 1} + A${n + 1}`)}\n#if A0\n#endif`, /tokens/],
    ['a long #define, used often', `#define A ${'a'.repeat(60_000)}\n${'A\n'.repeat(100_000)}`, /characters/],
    ['deep calls of a #define', `#define F(x) x\n${'F('.repeat(1000)}${')'.repeat(1000)}`, /100 inside each other/],
    ['deep brackets in a condition', `#if ${'('.repeat(20_000)}`, /100 inside each other/],
    ['a line that is continued for ever', 'nop \\\n'.repeat(100_000), /65,536 characters/],
  ])('%s', (_, source, reason) => {
    expect(errorOf({ 'main.S': source, 'empty.inc': '' })).toMatch(reason);
  });
});

test('a repetition of nothing is passed over', () => {
  expect(errorOf(forever(''))).toBeUndefined();
});

test('the work for branches, labels, pools and annotations grows no faster than the program', () => {
  const spend = vi.spyOn(Object.getPrototypeOf(new Budget().steps), 'spend');
  onTestFinished(() => spend.mockRestore());
  const body = '1: beq 1f @: let a: i32 = r0\nldr r0, =1b\n.space 250\nb 1b\n.ltorg\n1: nop';
  const [small, large] = [50, 400].map((count) => {
    spend.mockClear();
    expect(errorOf(`.rept ${count}\n${body}\n.endr`)).toBeUndefined();
    return spend.mock.calls.length;
  });
  expect(large / small).toBeCloseTo(8, 0);
});
