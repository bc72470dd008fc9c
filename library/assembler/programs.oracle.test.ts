import { describe, expect, test } from 'vitest';
import type { Board } from '../../emulator/boards.ts';
import { assembleWithGnu, bytesOf, linkWithGnu } from '../../scripts/oracles/gnu.ts';
import { loadedImage } from '../elf/fixtures.ts';
import { link, readElf } from '../elf/index.ts';
import { AVR_CORPUS } from './avr/corpus.fixtures.ts';
import { COMMON_CORPUS } from './corpus.fixtures.ts';
import { ATMEGA, Dice, errorOf, halfwordsOf, M0_PLUS, M3, M4, objectOf } from './fixtures.ts';
import { ARMV6M_CORPUS, CORTEX_M4_CORPUS, REFUSED_BY_BOTH, THUMB_CORPUS } from './thumb/corpus.fixtures.ts';
import { randomThumbProgram } from './thumb/fixtures.ts';

/** Another file, for the corpus to refer to. */
const NEIGHBOUR = `.global far, far_data, FAR_SMALL
.section .text.far, "ax"; .balign 4; .type far, %function; far: nop
.data; .space 6; far_data: .byte 1
FAR_SMALL = 9`.replaceAll('; ', '\n');

const withPreamble = (board: Board, source: string) => `${board === ATMEGA ? '' : '.syntax unified'}\n${source}\n`;

function symbolsOf(executable: Uint8Array) {
  return readElf(executable, 'program')
    .symbols.filter(({ name }) => !/^(\$|_|L\d)/.test(name))
    .map(({ name, address, size, type, binding }) => ({ name, address, size, type, binding }))
    .sort((first, second) => first.name.localeCompare(second.name));
}

function expectSameProgram(board: Board, source: string, extension: 's' | 'S' = 's'): void {
  const texts = [source, NEIGHBOUR].map((text) => withPreamble(board, text));
  const theirs = bytesOf(
    linkWithGnu(
      board,
      texts.map((text) => bytesOf(assembleWithGnu(board, { text, extension }))),
    ),
  );
  const ours = link(
    texts.map((text) => objectOf(text, board)),
    { board },
  );
  expect(loadedImage(ours)).toEqual(loadedImage(theirs));
  expect(symbolsOf(ours)).toEqual(symbolsOf(theirs));
}

describe.each([
  { board: M3, corpus: { ...COMMON_CORPUS, ...THUMB_CORPUS } },
  { board: M4, corpus: CORTEX_M4_CORPUS },
  { board: M0_PLUS, corpus: ARMV6M_CORPUS },
  { board: ATMEGA, corpus: { ...COMMON_CORPUS, ...AVR_CORPUS } },
])('$board.title', ({ board, corpus }) => {
  test.each(Object.entries(corpus))('%s', (name, source) => {
    expectSameProgram(board, source, name.includes('preprocessed') ? 'S' : 's');
  });

  const C_SOURCE = `
    extern char far_data[]; void far(void);
    static const short zetas[4] = {1, -2, 3, 0x7fff};
    static long scratch[5]; long shared; const char *name = "t\\303\\274r\\n\\"";
    void (*hook)(void) = far;
    int choose(int k, int x) {
      switch (k) { case 0: return x + 3329; case 1: return x << 3; case 2: far(); return 7; case 3: return ~x;
        case 4: return zetas[x & 3]; case 5: return x > 9 ? x & ~0xf0 : x | 0x300; case 6: return far_data[x]; }
      return 0;
    }
    long mix(long *a, unsigned char n) {
      long sum = shared;
      for (unsigned char i = 0; i < n; i++) { sum += (a[i] >> 16) ^ 0x7fe001; scratch[i & 3] -= sum; if (sum < 0) hook(); }
      return sum + scratch[n & 3] + choose(n, sum);
    }
    #ifdef __arm__
    int masked(int x) { int mask; __asm volatile("mrs %0, primask; cpsid i; add %1, #1" : "=l"(mask), "+l"(x)); return x & mask; }
    #endif
    #ifdef __ARM_FP
    float real(float *a, short *b, unsigned n) {
      float sum = 0.1f;
      while (n--) { sum += a[n] * b[n] - 2.5f; if (sum < 0) { far(); sum = -sum / n; } b[n] = (int)(sum * 16) + b[1] * b[2]; }
      return __builtin_fabsf(sum);
    }
    double copy(double *a) { a[1] = a[0]; far(); return a[2]; }
    #endif`;

  test.each(['-O0', '-Os -fdata-sections -ffunction-sections', '-O2 -gdwarf-2', '-O3 -g'])('C with %s', (flags) => {
    // Jump tables on the AVR and Armv6-M need a helper from libgcc, and only GNU's linker merges strings.
    const options = { flags: ['-S', '-fno-merge-constants', ...flags.split(' ')] };
    if (board === ATMEGA || board === M0_PLUS) options.flags.push('-fno-jump-tables');
    const compiled = bytesOf(assembleWithGnu(board, { text: C_SOURCE, extension: 'c' }, options));
    expectSameProgram(board, new TextDecoder().decode(compiled));
  });
});

test.each(REFUSED_BY_BOTH)('both refuse %j', (source) => {
  const text = withPreamble(M3, source);
  expect(assembleWithGnu(M3, { text }).ok).toBe(false);
  expect(errorOf(text)).toBeDefined();
});

test('random branches, loads and padding are laid out as GNU lays them out', () => {
  const dice = new Dice(3);
  const programs = Array.from({ length: 3000 }, () => randomThumbProgram(dice));
  // Each in a section of its own, so that one run of GNU serves for all.
  const sections = programs.map(
    (text, index) => `.section .text.p${index}\n${text.replace(/label|later/g, `p${index}_$&`)}`,
  );
  const text = withPreamble(M3, sections.join('\n'));
  const theirs = readElf(bytesOf(assembleWithGnu(M3, { text })), 'gnu').sections;
  const byName = new Map(theirs.map(({ name, bytes }) => [name, halfwordsOf(bytes)]));
  const differing = programs.filter((_, index) => {
    const { name, bytes } = objectOf(sections[index]!).sections[3]!;
    return halfwordsOf(bytes) !== byName.get(name);
  });
  expect(differing.sort((first, second) => first.length - second.length).slice(0, 1)).toEqual([]);
});
