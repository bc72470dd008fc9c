import { describe, expect, test } from 'vitest';
import type { Board } from '../../emulator/boards.ts';
import { AVR } from '../../emulator/isa/avr/index.ts';
import type { EncodingTable } from '../../emulator/isa/encoding.ts';
import { exampleWord } from '../../emulator/isa/examples.ts';
import { featuresOf } from '../../emulator/isa/features.ts';
import { decodeFields, layOut } from '../../emulator/isa/layout.ts';
import { THUMB } from '../../emulator/isa/thumb/index.ts';
import { assembleWithGnu, bytesOf, inspectWithGnu, linkWithGnu } from '../../scripts/oracles/gnu.ts';
import { readElf } from '../elf/index.ts';
import { randomAvrInstruction } from './avr/fixtures.ts';
import { ATMEGA, bytesOfWord, codeOf, Dice, errorOf, halfwordsOf, M0_PLUS, M3, M4 } from './fixtures.ts';
import { disassemble } from './index.ts';
import { randomArmv6mInstruction, randomCortexM4Instruction, randomThumbInstruction } from './thumb/fixtures.ts';

/** What an assembler made of one line. `code` is undefined if it refused. */
interface Outcome {
  readonly code: string | undefined;
  readonly message: string;
}

const LINES_PER_CASE = 4;

const rowsOf = (board: Board, { encodings }: EncodingTable) =>
  encodings.filter(({ needs }) => featuresOf(board).includes(needs));

function withoutComments(line: string): string {
  return line.replace(/ [@;] 0x\w+/g, '');
}

/** Each line between two labels. The `nop`s use up an IT block that a refused instruction has left open. */
function batch(board: Board, lines: readonly string[]): string {
  const [preamble, nops] = board !== ATMEGA ? ['.syntax unified; .thumb', 'nop; nop'] : ['', ''];
  const cases = lines.flatMap((line, index) => [
    '.balign 4',
    `from${index}:`,
    withoutComments(line),
    `to${index}: ${nops}`,
  ]);
  return [preamble, ...cases, ''].join('\n');
}

function labelsOf(file: Uint8Array): Map<string, number> {
  return new Map(readElf(file, 'gnu').symbols.map(({ name, address }) => [name, address]));
}

/** Assembles all the lines in one file, leaving out those that GNU refuses until it takes the rest. */
function gnuOutcomes(board: Board, lines: readonly string[], messages = lines.map(() => '')): Outcome[] {
  const isRefused = (index: number) => messages[index]!.includes('Error');
  const text = batch(
    board,
    lines.map((line, index) => (isRefused(index) ? '' : line)),
  );
  const object = assembleWithGnu(board, { text });
  // The AVR's assembler leaves every branch to the linker.
  const result = object.ok && board === ATMEGA ? linkWithGnu(board, [object.bytes]) : object;
  const updated = [...messages];
  for (const [, line, message] of object.messages.matchAll(/^input\.s:(\d+): (.*)$/gm)) {
    updated[Math.floor((Number(line) - 2) / LINES_PER_CASE)] += message!;
  }

  for (const [, offset] of result.messages.matchAll(/^\(\.text\+(\w+)\)/gm)) {
    const addresses = labelsOf(bytesOf(object));
    updated[lines.findIndex((_, index) => addresses.get(`to${index}`)! > Number(offset))] += 'Error from ld';
  }
  if (updated.some((message, index) => message.includes('Error') && !isRefused(index)))
    return gnuOutcomes(board, lines, updated);

  const addresses = labelsOf(bytesOf(result));
  const { bytes } = readElf(bytesOf(result), 'gnu').sections.find(({ name }) => name === '.text')!;
  return updated.map((message, index) => {
    const code = bytes.subarray(addresses.get(`from${index}`), addresses.get(`to${index}`));
    return { code: isRefused(index) ? undefined : halfwordsOf(code), message };
  });
}

function ourOutcome(board: Board, line: string): Outcome {
  const source = withoutComments(line);
  const message = errorOf(source, board);
  return { code: message ? undefined : halfwordsOf(codeOf(source, board)), message: message ?? '' };
}

interface Case {
  readonly line: string;
  readonly ours: Outcome;
  readonly theirs: Outcome;
  /** The halfwords that the line was disassembled from. */
  readonly original?: string;
}

function compare(board: Board, lines: readonly string[]): Case[] {
  const theirs = gnuOutcomes(board, lines);
  return lines.map((line, index) => ({ line, ours: ourOutcome(board, line), theirs: theirs[index]! }));
}

type Excuses = Readonly<Record<string, (each: Case) => boolean>>;

/** Every case must have an excuse, and every excuse a case. */
function expectExcused(cases: readonly Case[], excuses: Excuses): void {
  const unexplained = cases.filter((each) => !Object.values(excuses).some((applies) => applies(each)));
  const shown = unexplained.map(
    ({ line, ours, theirs, original = '' }) =>
      `${line} | ${original} | ours ${ours.code ?? ours.message} | GNU ${theirs.code ?? ''} ${theirs.message}`,
  );
  expect(shown.slice(0, 20)).toEqual([]);
  expect(Object.keys(excuses).filter((reason) => !cases.some(excuses[reason]!))).toEqual([]);
}

const matching =
  (pattern: RegExp) =>
  ({ line }: Case) =>
    pattern.test(line);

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
