// What compilers write with -S. Both objects go through our linker, so that their sections get the same addresses.

import { basename } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CPUS } from '../../emulator/boards.ts';
import { buildC, buildsFor, C_FILES } from '../../scripts/oracles/compiled-c.ts';
import { assembleWithGnu, bytesOf } from '../../scripts/oracles/gnu.ts';
import { loadedImage } from '../elf/fixtures.ts';
import { link, readObject, type ObjectFile } from '../elf/index.ts';
import { findBoard } from '../machine/index.ts';
import { objectOf } from './fixtures.ts';

/** Clang's notes for its own linker, which GNU's assembler does not know, and its unwinding tables, which we omit. */
const CLANG_ONLY = /^\s*\.(addrsig\w*|fnstart|fnend|cantunwind|v?save|pad|setfp)\b.*/gm;

describe.each(Object.keys(CPUS).map((cpu) => findBoard(cpu)))('for the $title', (board) => {
  const imageOf = (object: ObjectFile) => loadedImage(link([object], { board, trapsUndefined: true }));
  const builds = buildsFor(board).flatMap(({ compiler, level }) => {
    const debugging =
      compiler === 'clang'
        ? ['-gdwarf-4 -fno-dwarf-directory-asm']
        : board.cpu === 'avr'
          ? ['-g', '-gdwarf-2']
          : ['-g'];
    return ['', ...debugging, '-ffunction-sections -fdata-sections'].map((more) => [
      compiler,
      `${level} ${more}`.trim(),
    ]);
  });

  test.each(builds)("%s %s assembles to GNU's bytes", (compiler, flags) => {
    const { objects } = buildC(board, C_FILES, { compiler, flags: ['-S', ...flags.split(' ')] });
    objects.forEach((output, index) => {
      const text = new TextDecoder().decode(output);
      const name = basename(C_FILES[index]!).replace('.c', '.s');
      const theirs = bytesOf(assembleWithGnu(board, { text: text.replace(CLANG_ONLY, '') }));
      expect(imageOf(objectOf({ [name]: text }, board)), name).toEqual(imageOf(readObject(theirs, name)));
    });
  });
});
