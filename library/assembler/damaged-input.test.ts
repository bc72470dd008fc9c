import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { TwiddleError } from '../errors.ts';
import { AVR_CORPUS } from './avr/corpus.fixtures.ts';
import { COMMON_CORPUS } from './corpus.fixtures.ts';
import { ATMEGA, errorOf, M3, programOf } from './fixtures.ts';
import { disassemble, readAnnotations, readSourceMap } from './index.ts';
import { THUMB_CORPUS } from './thumb/corpus.fixtures.ts';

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
      settings(1000),
    );
  });

  test.each([
    { board: M3, corpus: { ...COMMON_CORPUS, ...THUMB_CORPUS } },
    { board: ATMEGA, corpus: AVR_CORPUS },
  ])('on the mutated corpus, for the $board.title', ({ board, corpus }) => {
    const mutated = fc.oneof(...Object.values(corpus).map(mutationsOf));
    fc.assert(
      fc.property(mutated, (text) => void expectLocated(errorOf(text, board))),
      settings(1000),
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
      settings(60),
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
