import { describe, expect, test } from 'vitest';
import type { Board } from '../../emulator/boards.ts';
import { AVR } from '../../emulator/isa/avr/index.ts';
import type { EncodingTable } from '../../emulator/isa/encoding.ts';
import { exampleWord } from '../../emulator/isa/examples.ts';
import { layOut } from '../../emulator/isa/layout.ts';
import { THUMB } from '../../emulator/isa/thumb/index.ts';
import { compare, expectExcused, matching, rowsOf, type Case } from '../../scripts/oracles/gnu-lines.ts';
import { randomAvrInstruction } from './avr/fixtures.ts';
import { ATMEGA, bytesOfWord, Dice, halfwordsOf, M0_PLUS, M3, M4 } from './fixtures.ts';
import { disassemble } from './index.ts';
import { randomArmv6mInstruction, randomCortexM4Instruction, randomThumbInstruction } from './thumb/fixtures.ts';

const HALF_OF_DOUBLE = { 'GNU moves half of a double register only on a larger FPU': matching(/vmov.*d\d+\[/) };

describe('disassembly', () => {
  const WORDS_PER_ROW = 60;

  function roundTrips(board: Board, table: EncodingTable): Case[] {
    const dice = new Dice(1);
    const codes = rowsOf(board, table).flatMap((encoding) => {
      const layout = layOut(encoding, table);
      return Array.from({ length: WORDS_PER_ROW }, (_, index) => {
        const own = bytesOfWord(exampleWord(layout, dice.word), layout.bytes);
        const isInItBlock = board !== M0_PLUS && encoding.syntax.includes('{c}') && index % 3 === 0;
        const before = isInItBlock ? bytesOfWord(0xbf08 | (dice.between(0, 13) << 4), 2) : [];
        // The instructions that `it` asks for.
        const after = encoding.op === 'it' ? Array<number[]>(4).fill(bytesOfWord(0xbf00, 2)).flat() : [];
        return Uint8Array.from([...before, ...own, ...after]);
      });
    });
    const lines = codes.map((code) => disassemble(code, { board, address: 0 }).map(({ text }) => text));
    expect(lines.flat().filter((text) => text.startsWith('.'))).toEqual([]);
    const cases = compare(
      board,
      lines.map((texts) => texts.join('; ')),
    );
    return cases.map((each, index) => ({ ...each, original: halfwordsOf(codes[index]!) }));
  }

  const SAME_REGISTER_TWICE = {
    'with the same register twice, GNU takes the form with 8 bits': matching(/(add|sub)\w* (r\d), \2, #[0-7]$/),
  };
  const ARMV7M_RESPELLINGS = {
    ...SAME_REGISTER_TWICE,
    'GNU encodes a subtracted offset of 0 as an added one': matching(/#-0\b/),
    'in an IT block, GNU adds low registers with the three-register form': matching(/; add\w\w r[0-7], r[0-7]$/),
  };

  test.each([
    { board: M3, refused: {}, respelt: ARMV7M_RESPELLINGS },
    { board: M4, refused: HALF_OF_DOUBLE, respelt: ARMV7M_RESPELLINGS },
    {
      board: M0_PLUS,
      refused: { 'GNU gives `bl` only the 4 MiB of older cores': matching(/^bl \.[-+]\d{7}/) },
      respelt: { ...SAME_REGISTER_TWICE, 'GNU makes `mov r8, r8` of `nop`': matching(/^nop$/) },
    },
  ])(
    'of every row of the $board.cpu assembles to the same bytes, with us and with GNU',
    ({ board, refused, respelt }) => {
      const cases = roundTrips(board, THUMB);
      expectExcused(
        cases.filter(({ ours, theirs }) => ours.code !== theirs.code || !ours.code),
        refused,
      );
      expectExcused(
        cases.filter(({ ours, original }) => ours.code !== original),
        respelt,
      );
    },
  );

  test('of every AVR row assembles to the same bytes, with us and with GNU', () => {
    const cases = roundTrips(ATMEGA, AVR);
    expectExcused(
      cases.filter(({ ours, theirs, original }) => ours.code !== original || theirs.code !== original),
      {},
    );
  });
});

/** GNU encodes much that the manuals call unpredictable or undefined, and our table has no row for that. */
function isUndefined(board: Board, halfwords: string): boolean {
  const code = halfwords.split(' ').flatMap((halfword) => bytesOfWord(parseInt(halfword, 16), 2));
  return disassemble(Uint8Array.from(code), { board, address: 0 }).some(({ encoding }) => !encoding);
}

const warns = ({ theirs }: Case) => /Warning: (?!register range|duplicated)/.test(theirs.message);

const isMistakenPush = matching(/stm(?!db|fd)\S* sp!/);

const isEmptyShiftInItBlock = matching(/^it.*; (mov|lsl|lsr|asr)\S+ r\d, .*#0/);

describe.each([
  {
    board: M3,
    generate: randomThumbInstruction,
    count: 50_000,
    different: {
      'GNU turns an upward store through sp into `push`': isMistakenPush,
      'in an IT block, GNU makes the unpredictable `movs` of a shift by 0': isEmptyShiftInItBlock,
    },
    stricter: {
      'GNU turns an upward store through sp into `push`': isMistakenPush,
      'GNU drops the `s` of an addition to pc': matching(/(add|sub)s\S* \w+, pc, #/),
      'GNU drops the `t` of a load from pc': matching(/ldr\w*t\S* \w+, \[pc/),
      'in an IT block, GNU makes the unpredictable `movs` of a shift by 0': isEmptyShiftInItBlock,
      'GNU takes sp in a shift by 0': matching(/mov.*sp.* #0/),
      'GNU lets `pop` and `cpy` jump from the middle of an IT block': matching(/^itt.*(pop|cpy).*pc/),
      'GNU lets a negative shift spill into other fields': matching(/sat.*#-1/),
    },
  },
  {
    board: M4,
    generate: randomCortexM4Instruction,
    count: 15_000,
    different: {},
    laxer: HALF_OF_DOUBLE,
    stricter: {
      'GNU drops the index register of a floating-point access': matching(/v(ld|st)r.*\[\w+, \w+\]/),
      'GNU drops the `r` of a conversion to floating point': matching(/vcvtr\S*\.f32\.[su]32/),
      'GNU wraps a shift that is out of range': matching(/pkh.*#(-1|0|32|33)\b/),
    },
  },
  {
    board: M0_PLUS,
    generate: randomArmv6mInstruction,
    count: 15_000,
    different: {
      'GNU warns': warns,
      'in divided syntax, GNU moves a register to itself with the three-operand `adds`':
        matching(/divided; movs? (r\d), \1;/),
    },
    laxer: { 'in divided syntax, GNU does not make `pop` of `ldm`': matching(/divided; ldm\w* sp!/) },
    stricter: {
      'GNU turns an upward store through sp into `push`': isMistakenPush,
      'in divided syntax, GNU makes a word of a narrower access through sp or pc': matching(
        /divided; (ld|st)r[bh] \w+, \[(sp|pc)/,
      ),
      'a spelling that GNU takes only in divided syntax': ({ line, ours }: Case) =>
        line.includes('divided') && ours.message.includes('refuses this spelling'),
    },
  },
  {
    board: ATMEGA,
    generate: randomAvrInstruction,
    count: 15_000,
    different: {},
    stricter: {
      'GNU drops the bits of an address that do not fit': matching(
        /^(jmp|call|lds|sts|in|out|[cs]bi[cs]?) .*(-\d|\d{5})/,
      ),
      'GNU takes a missing displacement for 0': matching(/^(ldd .*\+$|std .\+,)/),
    },
  },
])('random instructions for the $board.title', ({ board, generate, count, different, laxer, stricter }) => {
  const dice = new Dice(2);
  const lines = [...new Set(Array.from({ length: count }, () => generate(dice)))];
  let cases: Case[];
  const casesWhere = (weAccept: boolean, gnuAccepts: boolean) =>
    (cases ??= compare(board, lines)).filter(
      ({ ours, theirs }) => (ours.code !== undefined) === weAccept && (theirs.code !== undefined) === gnuAccepts,
    );

  test('get the same bytes as from GNU', () => {
    expect(casesWhere(true, true).length).toBeGreaterThan(lines.length / (board === M0_PLUS ? 20 : 4));
    expectExcused(
      casesWhere(true, true).filter(({ ours, theirs }) => ours.code !== theirs.code),
      different,
    );
  });

  test('are refused if GNU refuses them', () => {
    expect(casesWhere(false, false).length).toBeGreaterThan(lines.length / 4);
    expectExcused(casesWhere(true, false), laxer ?? {});
  });

  test('are accepted if GNU makes a defined instruction of them', () => {
    expectExcused(casesWhere(false, true), {
      ...(board !== M4 && { 'GNU warns': warns }),
      ...(board !== ATMEGA && { 'the result is not defined': ({ theirs }: Case) => isUndefined(board, theirs.code!) }),
      ...stricter,
    });
  });
});

// Some assemblers refuse the suffix on an instruction that has no narrow encoding to tell it from.
test('every wide row takes `.w`, and is then what GNU makes of it', () => {
  const dice = new Dice(6);
  const layouts = THUMB.encodings.map((row) => layOut(row, THUMB)).filter(({ bytes }) => bytes === 4);
  const lines = layouts.map((layout) => {
    const code = Uint8Array.from(bytesOfWord(exampleWord(layout, dice.word), 4));
    return disassemble(code, { board: M4, address: 0 })[0]!.text.replace(/^(\w+)(\.w\b)?/, '$1.w');
  });
  expectExcused(
    compare(M4, lines).filter(({ ours, theirs }) => ours.code !== theirs.code || !ours.code),
    HALF_OF_DOUBLE,
  );
});
