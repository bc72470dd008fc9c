import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { TwiddleError } from '../errors.ts';
import { AVR_CORPUS } from './avr/corpus.fixtures.ts';
import { COMMON_CORPUS } from './corpus.fixtures.ts';
import { ATMEGA, errorOf, M3, programOf } from './fixtures.ts';
import { disassemble, readAnnotations, readSourceMap } from './index.ts';
import { THUMB_CORPUS } from './thumb/corpus.fixtures.ts';

const forever = (body: string) => `.rept 1 << 40\n${body}\n.endr`;
const numbered = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');
const list = (item: string, count: number) => Array<string>(count).fill(item).join(',');
const doubling = (definition: (index: number) => string) => numbered(60, (index) => `#define ${definition(index)}`);
const SELF_INCLUDING = numbered(60, (n) => `#${n === 0 ? 'if' : 'elif'} !defined IN${n}\n#define IN${n}`)
  .replace(/#define (IN\d+)/g, '$&\n#include "main.S"\n#include "main.S"\n#undef $1')
  .concat('\n#endif');

/** Processor time, which other tests on the same cores do not stretch. */
function secondsFor(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

describe('runaway input is refused in time', () => {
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
    const seconds = secondsFor(() => expect(errorOf({ 'main.S': source, 'empty.inc': '' })).toMatch(reason));
    expect(seconds).toBeLessThan(2);
  });
});

test('a repetition of nothing takes no time', () => {
  expect(errorOf(forever(''))).toBeUndefined();
});

test('branches, labels, pools and annotations take linear time', () => {
  const program = (count: number) =>
    `.rept ${count}\n1: beq 1f @: let a: i32 = r0\nldr r0, =1b\n.space 250\nb 1b\n.ltorg\n1: nop\n.endr`;
  const [small, large] = [1_000, 1_000, 8_000]
    .map((count) => secondsFor(() => expect(errorOf(program(count))).toBeUndefined()))
    .slice(1);
  // Eight times the source would take 64 times as long if anything were quadratic.
  expect(large).toBeLessThan(24 * small!);
});

describe('nothing crashes', () => {
  const TOKENS = [
    ...'.macro .endm .rept .endr .irp .if .else .endif .exitm .set .word .byte .space .align .org .section .req'.split(
      ' ',
    ),
    ...'.comm .size .ltorg .uleb128 .fill .weak .global .type %function .thumb_set .pushsection .inst .bss'.split(' '),
    ...'ldr ldrd add mov b cbz it adr push bfi lsl ldi ld rjmp cbr lo8( r0 r16 pc sp X Z+ eq x 1f 1b 1: x: . 0 -1 64'.split(
      ' ',
    ),
    ...'constructor __proto__ toString 0x7fffffffffffffff :lower16: within let begin in \\x \\@ \\() @: ;: /* */'.split(
      ' ',
    ),
    ...' \n\n\n,,,#=[]{}()!"\'\\;$@:+-*/<>&\0\ud800é',
  ];
  const token = fc.constantFrom(...TOKENS);
  const settings = (numRuns: number) => ({ numRuns, seed: 1 });
  const expectLocated = (error: string | undefined) => expect(error ?? 'x:1:1: ').toMatch(/^[^:]+:[1-9]\d*:[1-9]\d*: /);

  /** Replaces a few words or marks of a text. */
  const mutationsOf = (text: string) => {
    const pieces = text.match(/[\w.]+|\s+|[^]/g)!;
    return fc
      .array(fc.tuple(fc.nat(pieces.length - 1), fc.oneof(token, fc.constantFrom('', ...pieces))), {
        minLength: 1,
        maxLength: 3,
      })
      .map((edits) => edits.reduce((edited, [index, piece]) => edited.with(index, piece), pieces).join(''));
  };

  test.each([M3, ATMEGA])('on a soup of tokens, for the $title', (board) => {
    fc.assert(
      fc.property(fc.array(token, { maxLength: 12 }), (tokens) => void expectLocated(errorOf(tokens.join(' '), board))),
      settings(3000),
    );
  });

  test.each([
    { board: M3, corpus: { ...COMMON_CORPUS, ...THUMB_CORPUS } },
    { board: ATMEGA, corpus: AVR_CORPUS },
  ])('on the mutated corpus, for the $board.title', ({ board, corpus }) => {
    const mutated = fc.oneof(...Object.values(corpus).map(mutationsOf));
    fc.assert(
      fc.property(mutated, (text) => void expectLocated(errorOf(text, board))),
      settings(2000),
    );
  });

  test.each([
    { board: M3, folder: 'native/armv7m' },
    { board: ATMEGA, folder: 'native/avr' },
  ])('on the mutated kernels of $folder', ({ board, folder }) => {
    const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => /\.(S|inc)$/.test(path));
    const files = Object.fromEntries(paths.sort().map((path) => [path, readFileSync(`${folder}/${path}`, 'utf8')]));
    const kernels = paths.filter((path) => path.endsWith('.S'));
    const mutated = fc.oneof(...kernels.map((path) => fc.tuple(fc.constant(path), mutationsOf(files[path]!))));
    // The first key is the file to assemble.
    fc.assert(
      fc.property(
        mutated,
        ([path, text]) => void expectLocated(errorOf(Object.assign({ [path]: text }, files, { [path]: text }), board)),
      ),
      settings(200),
    );
  });

  test.each([M3, ATMEGA])('on disassembling any bytes, for the $title', (board) => {
    fc.assert(
      fc.property(fc.uint8Array({ maxLength: 64, size: 'max' }), (code) => {
        const instructions = disassemble(code, { board, address: 0 });
        expect(instructions.reduce((sum, { bytes }) => sum + bytes, 0)).toBe(code.length & ~1);
        expect(instructions.filter(({ text }) => /undefined|NaN/.test(text))).toEqual([]);
      }),
      settings(500),
    );
  });

  test('on reading damaged records', () => {
    const source = '.macro m\nnop @: let b: i32 = a + 1\n.endm\n@: in a: i32 = r0\nf: m\nm';
    fc.assert(
      fc.property(fc.nat(), fc.nat(255), (offset, byte) => {
        const elf = programOf(source);
        for (const { name, bytes } of elf.sections)
          if (name.startsWith('.twiddle')) bytes[offset % bytes.length] = byte;
        for (const read of [() => readAnnotations(elf), () => readSourceMap(elf).stackAt(M3.flash.address)]) {
          try {
            read();
          } catch (error) {
            expect(error).toBeInstanceOf(TwiddleError);
          }
        }
      }),
      settings(500),
    );
  });
});
