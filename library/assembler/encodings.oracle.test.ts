import { describe, expect, test } from 'vitest';
import type { Board } from '../../emulator/boards.ts';
import { AVR } from '../../emulator/isa/avr/index.ts';
import type { EncodingTable } from '../../emulator/isa/encoding.ts';
import { exampleWord } from '../../emulator/isa/examples.ts';
import { decodeFields, layOut } from '../../emulator/isa/layout.ts';
import { THUMB } from '../../emulator/isa/thumb/index.ts';
import { compare, expectExcused, gnuOutcomes, matching, rowsOf, type Case } from '../../scripts/oracles/gnu-lines.ts';
import { assembleWithGnu, bytesOf, inspectWithGnu } from '../../scripts/oracles/gnu.ts';
import { ATMEGA, bytesOfWord, Dice, halfwordsOf, M0_PLUS, M3, M4 } from './fixtures.ts';
import { disassemble } from './index.ts';

describe('the tables lack nothing that objdump knows', () => {
  /** No core has a coprocessor other than the floating-point unit, so these always fault. */
  const COPROCESSOR = /^(ldc|stc|cdp|mcr|mrc|mrrc)/;
  const everyHalfword = Array.from({ length: 0x10000 }, (_, halfword) => halfword);

  /** What objdump makes of the words that we do not decode. */
  function strangers(board: Board, table: EncodingTable, words: readonly number[], bytes: 2 | 4): Case[] {
    const layouts = rowsOf(board, table)
      .map((row) => layOut(row, table))
      .filter((layout) => layout.bytes === bytes);
    const unknown = words.filter((word) => !layouts.some((layout) => decodeFields(layout, word)));
    const directive = board !== ATMEGA ? `.inst.${bytes === 2 ? 'n' : 'w'}` : '.word';
    // The `nop`s end whatever objdump takes for an IT block.
    const nops = (word: number) => (board !== ATMEGA && word >> 8 === 0xbf ? '.rept 4; .inst.n 0xbf00; .endr' : '');
    const text = unknown.map((word) => `${directive} ${word}\n${nops(word)}\n`).join('');
    const object = bytesOf(assembleWithGnu(board, { text }));
    const { output } = inspectWithGnu(board.cpu, 'objdump', ['--disassemble', '--disassemble-zeroes'], object);
    const rows = [...output.matchAll(/^ *\w+:\t(?!bf00 )[^\t]+\t(.*)$/gm)];
    expect(rows.length).toBe(unknown.length);
    const nothing = { code: undefined, message: '' };
    return rows
      .map(([, line], index) => {
        const original = halfwordsOf(Uint8Array.from(bytesOfWord(unknown[index]!, bytes)));
        return { line: line!.replaceAll('\t', ' '), original, ours: nothing, theirs: nothing };
      })
      .filter(({ line }) => !/undefined|unpredictable|\?\?/i.test(line));
  }

  test('among the 16-bit Thumb words', () => {
    expectExcused(strangers(M3, THUMB, everyHalfword.slice(0, 0xe800), 2), {
      'other architectures': matching(/^(bl?xns|hlt|setend|setpan|sevl|cpsi[de] a)/),
      'unallocated hints': matching(/^nop\w* \{/),
      'unpredictable: bits that should be zero': ({ line, original }) =>
        line.startsWith('bx') && parseInt(original!, 16) % 8 !== 0,
      'unpredictable: pc as an operand': matching(/^(add pc, pc|blx pc|cmp.*pc)/),
      'unpredictable: low registers in the form for high ones': ({ original }) => /^45[0-3]/.test(original!),
      'unpredictable: nothing to act on': matching(/\{\}|^cpsi[de] *$/),
      'unpredictable: `it` with the condition 15, or `al` with an `e`': matching(/^it[te]* <und>|^it\w*e\w* al/),
      'unpredictable: a stored base that is not the lowest register': matching(/^stmia (r\d)!, \{r.*\1/),
    });
  });

  test('among the 32-bit Thumb words', () => {
    const dice = new Dice(4);
    // Fields of all zeros or all ones often select another instruction.
    const nibble = () => dice.pick([0, 15, dice.between(0, 15), dice.between(0, 15)]);
    const secondHalfword = () => (nibble() << 12) | (nibble() << 8) | (nibble() << 4) | nibble();
    const words = everyHalfword
      .slice(0xe800)
      .flatMap((first) => Array.from({ length: 40 }, () => first * 0x10000 + secondHalfword()));
    const cases = strangers(M4, THUMB, words, 4).filter(({ line }) => !COPROCESSOR.test(line));
    // objdump decodes every architecture, so GNU's assembler says which instructions this chip has.
    const outcomes = gnuOutcomes(
      M4,
      cases.map(({ line }) => line.replace(/[@;<].*/, '')),
    );
    const ofThisChip = cases.filter(
      ({ original }, index) => outcomes[index]!.code === original && !outcomes[index]!.message,
    );
    expectExcused(ofThisChip, {
      'unpredictable: a hint that writes its base back': matching(/^pl[di] .*(!|\], #)/),
      'unpredictable: one register for two results': matching(
        /^(ldrd|strex\w*) (\w+),.*\b\2\b|^(sml[as]l\w+|umaal) (\w+), \4,/,
      ),
      'unpredictable: pc as a written base or as data': matching(/^v(ld|st)m\w* pc!|^vmov.* pc/),
      'deprecated: lists with a spare word': matching(/^f(ld|st)m\w+x /),
      'GNU lets through a few instructions of larger FPUs': matching(
        /\.f64|\bd(1[6-9]|[23]\d)|^v(m(in|ax)nm|cvt[anpm]\.)/,
      ),
    });
  });

  test('and each core has the rows that GNU gives it', () => {
    const dice = new Dice(5);
    const codes = THUMB.encodings
      .filter(({ op }) => op !== 'it')
      .map((row) => layOut(row, THUMB))
      .map((layout) => Uint8Array.from(bytesOfWord(exampleWord(layout, dice.word), layout.bytes)));
    const lines = codes.map((code) => disassemble(code, { board: M4, address: 0 })[0]!.text);
    const cases = [M0_PLUS, M3].flatMap((board) => compare(board, lines));
    expectExcused(
      cases.filter(({ ours, theirs, line }) => !ours.code !== !theirs.code && !line.startsWith('bl ')),
      { 'GNU does not check which special registers a core has': matching(/basepri|faultmask|^cpsi. i?f/) },
    );
  });

  test('among the AVR words', () => {
    const startsPair = (word: number) =>
      disassemble(Uint8Array.from(bytesOfWord(word * 0x10000, 4)), { board: ATMEGA, address: 0 }).length === 1;
    expectExcused(
      strangers(
        ATMEGA,
        AVR,
        everyHalfword.filter((word) => !startsPair(word)),
        2,
      ),
      {
        'only the XMEGA has them': matching(/^(des|la[cst]|xch|spm Z\+)/),
      },
    );
  });
});
