// What is fuzzed. Each target gathers valid inputs once, and then makes a damaged one for each throw of the dice.

import { readdirSync, readFileSync } from 'node:fs';
import { CPUS, type Board } from '../../emulator/boards.ts';
import { AVR_CORPUS } from '../../library/assembler/avr/corpus.fixtures.ts';
import { COMMON_CORPUS } from '../../library/assembler/corpus.fixtures.ts';
import { ATMEGA, errorOf, M3, objectOf, type Dice } from '../../library/assembler/fixtures.ts';
import { assemble, readAnnotations, readSourceMap } from '../../library/assembler/index.ts';
import {
  preprocessed,
  PREPROCESSOR_CORPUS,
  randomConditions,
  randomMacros,
} from '../../library/assembler/preprocessor/fixtures.ts';
import { THUMB_CORPUS } from '../../library/assembler/thumb/corpus.fixtures.ts';
import { LineTable, link, readElf, readObject, readTarget, readTraps, type ElfFile } from '../../library/elf/index.ts';
import { findBoard } from '../../library/machine/index.ts';
import { buildC, C_FILES, COMPILERS } from '../oracles/compiled-c.ts';
import { mutatedBytes, mutatedText, piecesOf } from './mutations.ts';

export interface Trial {
  readonly input: string | Uint8Array;
  /** It may throw a `TwiddleError`, and nothing else. */
  run(): void;
}

type Target = () => (dice: Dice) => Trial;

const BOARDS = Object.keys(CPUS).map((cpu) => findBoard(cpu));
const KERNELS = new Map([
  [M3, 'native/armv7m/dilithium/ntt_barrett_ct.S'],
  [ATMEGA, 'native/avr/dilithium/ntt_barrett_ct.S'],
]);
const ODD_PIECES = [...'\0\r\f\ud800é"\'\\#', '\\\n', '/*', '##', '...', '@:', ';:', 'constructor', '__proto__'];
const INCLUDES = ['#include "main.S"\n', '#include "a.h"\n', '#include <avr/io.h>\n', '#pragma once\n'];

/** An input can include only these. */
const NATIVE_FILES = new Map(
  readdirSync('native', { recursive: true, encoding: 'utf8' })
    .filter((path) => /\.(S|inc)$/.test(path))
    .map((path) => [`native/${path}`, readFileSync(`native/${path}`, 'utf8')]),
);

const read = (path: string): string | undefined => NATIVE_FILES.get(path);
const vocabularyOf = (texts: readonly string[]): string[] => [...new Set(texts.flatMap(piecesOf)), ...ODD_PIECES];

function compiled(flags: readonly string[]): { board: Board; object: Uint8Array; linked: Uint8Array }[] {
  return BOARDS.flatMap((board) =>
    COMPILERS.map((compiler) => {
      const built = buildC(board, C_FILES.slice(1), { compiler, flags: ['-Os', '-ffunction-sections', ...flags] });
      return { board, object: built.objects[0]!, linked: built.linked() };
    }),
  );
}

function lookUpLines(elf: ElfFile): void {
  const map = readSourceMap(elf);
  for (const { address } of elf.symbols.slice(0, 100)) map.stackAt(address);
}

const elf: Target = () => {
  const ours = [...KERNELS].map(([board, path]) => ({
    board,
    file: link([assemble(path, { board, read })], { board }),
  }));
  const theirs = compiled([]).flatMap(({ board, object, linked }) => [object, linked].map((file) => ({ board, file })));
  const samples = [...ours, ...theirs].map(({ board, file }) => {
    const contents = readElf(file, 'sample').sections.map(({ bytes }) => bytes);
    // The headers are at both ends of a file.
    const headers = [file.subarray(0, 180), file.subarray(-40 * contents.length)];
    return { board, file, headers, contents: contents.filter(({ length }) => length > 0) };
  });
  return (dice) => {
    const { board, file, headers, contents } = dice.pick(samples);
    const input = mutatedBytes(dice, file, dice.pick([headers, contents, [file]]));
    const run = (): void => {
      const given = readElf(input, 'input');
      readTarget(given);
      const linked = (): Uint8Array => link([readObject(input, 'input')], { board, trapsUndefined: true });
      const program = given.type === 'executable' ? given : readElf(linked(), 'linked');
      readTraps(program);
      lookUpLines(program);
      readAnnotations(program);
    };
    return { input, run };
  };
};

const dwarf: Target = () => {
  const samples = ['-gdwarf-2', '-gdwarf-4', '-gdwarf-5']
    .flatMap((flag) => compiled([flag]))
    .map(({ linked }) => {
      const tables = readElf(linked, 'sample').sections.filter(({ name }) => name.startsWith('.debug_line'));
      return { linked, parts: tables.flatMap(({ bytes }) => [bytes, bytes.subarray(0, 100)]) };
    });
  return (dice) => {
    const { linked, parts } = dice.pick(samples);
    const input = mutatedBytes(dice, linked, parts);
    const run = (): void => {
      const program = readElf(input, 'input');
      const table = new LineTable(program);
      for (const { address } of program.symbols) table.lineAt(address);
    };
    return { input, run };
  };
};

const preprocessor: Target = () => {
  const corpus = Object.values(PREPROCESSOR_CORPUS);
  const vocabulary = [...vocabularyOf(corpus), ...INCLUDES];
  return (dice) => {
    const original = dice.pick([() => dice.pick(corpus), () => randomMacros(dice), () => randomConditions(dice)])();
    const input = mutatedText(dice, (dice.oneIn(8) ? dice.pick(INCLUDES) : '') + original, vocabulary);
    const [header, board] = [dice.pick(corpus), dice.pick(BOARDS)];
    return { input, run: () => void preprocessed({ 'main.S': input, 'a.h': header }, board) };
  };
};

const assembler: Target = () => {
  const samples = BOARDS.map((board) => {
    const isAvr = board.cpu === 'avr';
    const corpus = Object.values({ ...COMMON_CORPUS, ...(isAvr ? AVR_CORPUS : THUMB_CORPUS) });
    const texts = corpus.filter((text) => errorOf(text, board) === undefined);
    const path = KERNELS.get(isAvr ? ATMEGA : M3)!;
    return {
      board,
      texts,
      path,
      vocabulary: vocabularyOf([...texts, read(path)!, ...Object.values(PREPROCESSOR_CORPUS)]),
    };
  });
  return (dice) => {
    const { board, texts, path, vocabulary } = dice.pick(samples);
    const input = mutatedText(dice, dice.oneIn(50) ? read(path)! : dice.pick(texts), vocabulary);
    const name = path.replace(/\w+\.S$/, dice.pick(['input.S', 'input.s']));
    const run = (): void => {
      const object = objectOf({ [name]: input }, board, { read: (each) => (each === name ? input : read(each)) });
      const program = readElf(link([object], { board, trapsUndefined: true }), 'linked');
      lookUpLines(program);
      readAnnotations(program);
    };
    return { input, run };
  };
};

export const TARGETS = { elf, dwarf, preprocessor, assembler };
