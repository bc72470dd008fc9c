import { basename } from 'node:path';
import { describe, expect, test } from 'vitest';
import { buildC, C_FILES, output } from '../../../scripts/oracles/compiled-c.ts';
import { inspectWithGnu } from '../../../scripts/oracles/gnu.ts';
import { compilerFor, findBoard, load } from '../../index.ts';
import { LineTable, readElf } from '../index.ts';

const [M3, AVR] = [findBoard('cortex-m3'), findBoard('avr')];

/** Each address of code with its line, from the rows that GNU decodes. The AVR's binutils are too old for DWARF 5. */
function linesByGnu(bytes) {
  const { output } = inspectWithGnu('cortex-m3', 'readelf', ['--debug-dump=decodedline', '--wide'], bytes);
  const rows = [...output.matchAll(/^(\S.*?) +(\d+|-) +(0x[\da-f]+|0)\b/gm)];
  const lines = new Map();
  rows.forEach(([, file, line, start], index) => {
    if (line === '-' || line === '0') return;
    for (let address = Number(start); address < Number(rows[index + 1][3]); address += 2) {
      lines.set(address, `${basename(file)}:${line}`);
    }
  });
  return lines;
}

function ourLines(bytes) {
  const elf = readElf(bytes, 'a.elf');
  const table = new LineTable(elf);
  const lines = new Map();
  for (const { address: start, size } of elf.sections.filter(({ flags }) => flags.executable)) {
    for (let address = start; address < start + size; address += 2) {
      const place = table.lineAt(address);
      if (place) lines.set(address, `${basename(place.file)}:${place.line}`);
    }
  }
  return lines;
}

const versions = (board, compiler, numbers) => numbers.map((version) => ({ board, compiler, version }));

test.each([
  ...versions(M3, 'gcc', [2, 3, 4, 5]),
  ...versions(M3, 'clang', [2, 3, 4, 5]),
  ...versions(AVR, 'gcc', [2, 4]),
  ...versions(AVR, 'clang', [4, 5]),
])(
  "$compiler's DWARF $version for $board.cpu has GNU's lines, by either linker",
  async ({ board, compiler, version }) => {
    const built = buildC(board, C_FILES, { compiler, flags: ['-O2', `-gdwarf-${version}`, '-ffunction-sections'] });
    const [first, ...link] = built.objects.map((bytes) => ({ bytes }));
    const linkedByUs = await load(first, { link });
    for (const bytes of [built.linked(), linkedByUs.bytes]) {
      const lines = ourLines(bytes);
      expect(lines.size).toBeGreaterThan(500);
      expect(lines).toEqual(linesByGnu(bytes));
    }
    // GNU reads what our linker wrote, so only another linker can show that it relocated the table rightly.
    const linkedByOthers = await load({ bytes: built.linked() });
    const linesOf = ({ symbols, sourceMap }, name) => {
      const { address, size } = symbols.find(name);
      return Array.from({ length: size }, (_, offset) => sourceMap.stackAt(address + offset));
    };
    for (const name of ['ntt_rounds', 'many']) expect(linesOf(linkedByUs, name)).toEqual(linesOf(linkedByOthers, name));
  },
);

describe.each([findBoard('cortex-m3', 'mps2-an385'), AVR])('a fault on the $title', (board) => {
  const SOURCE = {
    'a.c': `volatile long sink; void unused(void) { ${'sink *= 3; '.repeat(30)} }
      void poke(void) {
        *(volatile char*)0xfff0 = 1;
      }`,
  };
  const faultIn = async (bytes) =>
    load({ bytes })
      .then((program) => program.call('poke'))
      .catch((error) => error);

  test('has its C line, although the lines of dropped code lie at the same addresses', async () => {
    const flags = ['-gdwarf-2', '-ffunction-sections'];
    const built = buildC(board, SOURCE, { flags, linkFlags: ['--gc-sections', '-epoke'] });
    for (const bytes of [built.linked(), built.objects[0]]) {
      expect((await faultIn(bytes)).location).toMatchObject({ file: 'a.c', line: 3 });
    }
  });

  test.each(
    board === AVR
      ? [
          [[], /poke\+0x\w+\. For source lines, compile with -gdwarf-2/],
          [['-gstabs'], /STABS.*-gdwarf-2/],
        ]
      : [
          [[], /poke\+0x\w+\. For source lines, compile with -g /],
          [['-g', '-gz'], /without -gz/],
        ],
  )('says why it has no line after %j', async (flags, message) => {
    const built = buildC(board, SOURCE, {
      flags,
      linkFlags: flags.includes('-gz') ? ['--compress-debug-sections=zlib'] : [],
    });
    for (const bytes of [built.linked(), built.objects[0]]) expect((await faultIn(bytes)).message).toMatch(message);
  });

  test("has the line of an untyped function from GNU's assembler", async () => {
    const source = `.global poke\npoke:\nnop\n${board === AVR ? 'sleep' : 'bkpt'}\n`;
    const bytes = output({ 'a.s': source }, [...compilerFor(board).split(' '), '-Wa,-gdwarf-2', '-c', 'a.s']);
    expect((await faultIn(bytes)).location).toMatchObject({ file: 'a.s', line: 4 });
  });
});
