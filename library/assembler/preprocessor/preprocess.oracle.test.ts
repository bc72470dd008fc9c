import { describe, expect, test } from 'vitest';
import { BOARDS, type Board } from '../../../emulator/boards.ts';
import { assembleWithGnu, bytesOf } from '../../../scripts/oracles/gnu.ts';
import { readObject } from '../../elf/index.ts';
import { TwiddleError } from '../../errors.ts';
import { codeOf, Dice, M3 } from '../fixtures.ts';
import { builtInHeader } from './avr-io.ts';
import { preprocessed, PREPROCESSOR_CORPUS, randomConditions, randomMacros } from './fixtures.ts';
import { predefinedMacros } from './predefined.ts';

const withGcc = (text: string, board: Board = M3, flags: string[] = []) =>
  assembleWithGnu(board, { text, extension: 'S' }, { flags: ['-E', '-P', ...flags] });
const outputOfGcc = (...args: Parameters<typeof withGcc>) => new TextDecoder().decode(bytesOf(withGcc(...args)));

/** Keeps the spaces that the assembler sees: those in strings, and those that part two words. */
const tidy = (text: string) =>
  text
    .split('\n')
    .map((line) =>
      line.replace(/"(?:[^"\\]|\\.)*"|(?<=[\w.\\["])(\s)\s*(?=[\w.\\["])|\s+/g, (all, gap) => gap ?? all.trim()),
    )
    .filter((line) => line !== '');

function attempt(text: string): { ours?: string; refusal?: string } {
  try {
    return { ours: preprocessed(text) };
  } catch (error) {
    if (error instanceof TwiddleError) return { refusal: error.message };
    throw error;
  }
}

describe('as from gcc -E', () => {
  test.each(Object.entries(PREPROCESSOR_CORPUS))('%s', (_, text) => {
    expect(tidy(preprocessed(text))).toEqual(tidy(outputOfGcc(text)));
  });

  test.each(Object.entries({ randomMacros, randomConditions }))('%s', (_, generate) => {
    const dice = new Dice(4);
    const cases = Array.from({ length: 5000 }, () => generate(dice)).map((text) => ({ text, ...attempt(text) }));
    const accepted = cases.filter(({ ours }) => ours !== undefined);
    const theirs = outputOfGcc(accepted.map(({ text }) => text).join('\nNEXT\n'), M3, ['-w']).split('NEXT');
    const differing = accepted
      .map(({ text, ours }, index) => ({ text, ours: tidy(ours!).join('\n'), theirs: tidy(theirs[index]!).join('\n') }))
      .filter((each) => each.ours !== each.theirs);
    expect(accepted.length).toBeGreaterThan(3000);
    expect(differing.sort((first, second) => first.theirs.length - second.theirs.length).slice(0, 5)).toEqual([]);

    const refused = cases.filter(({ refusal }) => refusal?.includes('limit') === false).slice(0, 40);
    expect(refused.filter(({ text }) => withGcc(text).ok)).toEqual([]);
  });
});

test.each([
  '#if 1',
  '#if\n#endif',
  '#if 1 1\n#endif',
  '#if F(1)\n#endif',
  '#if 1.5\n#endif',
  '# if it is zero, stop',
  '#if 1\n#else\n#elif 1\n#endif',
  '#endif',
  '#ifdef\n#endif',
  '#define',
  '#define 1',
  '#define F(a, a)',
  '#define F(a,)',
  '#define F(a',
  '#define F(..., a)',
  '#define A ## b',
  '#define F(a) a\nF(1',
  '#define F(a) a\n@ F(1, 2)',
  '#include',
  '#include <absent.h>',
  '#error stop',
  '@ native/*.S',
])('both refuse %j', (text) => {
  expect([withGcc(text).ok, attempt(text).ours]).toEqual([false, undefined]);
});

describe.each(BOARDS)('$name', (board) => {
  test('the predefined macros have the values of GCC, and none that describes the core is missing', () => {
    const lines = outputOfGcc('', board, ['-dM']).matchAll(/^#define (\w+) (.*)$/gm);
    const theirs = Object.fromEntries([...lines].map(([, name, value]) => [name!, value!]));
    const ours = Object.entries(predefinedMacros(board)).map(([name, value]) => [name, String(value)]);
    expect(theirs).toMatchObject(Object.fromEntries(ours));
    const describesCore = (name: string) => /^__(arm|thumb|avr|softfp)/i.test(name) && !/SIZEOF|COPROC/.test(name);
    expect(Object.keys(theirs).filter((name) => describesCore(name) && !(name in predefinedMacros(board)))).toEqual([]);
  });
});

describe.each(BOARDS.filter(({ cpu }) => cpu === 'avr'))('<avr/io.h> for the $title', (board) => {
  const names = [...builtInHeader('avr/io.h', board)!.text.matchAll(/^#define (\w+)(\()?/gm)];
  const uses = names.map(([, name, bracket]) =>
    /^[XYZ][LH]$/.test(name!) ? `inc ${name}` : `.long ${name}${bracket ? '(5)' : ''}`,
  );

  test.each(['', '#define __SFR_OFFSET 0'])('has the values of avr-libc after %j', (preamble) => {
    const text = `${preamble}\n#include <avr/io.h>\n${uses.join('\n')}\n`;
    const theirs = readObject(bytesOf(assembleWithGnu(board, { text, extension: 'S' })), 'gnu.o');
    expect(codeOf(text, board)).toEqual(theirs.sections.find(({ name }) => name === '.text')!.bytes);
  });
});
