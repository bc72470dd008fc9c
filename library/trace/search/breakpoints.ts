// From the ways in which people name a place in code to its addresses.

import type { SourceFrame } from '../../assembler/index.ts';
import type { Program } from '../../machine/index.ts';
import { C_FILE } from '../listing.ts';

const isSameLine = (a: SourceFrame, b?: SourceFrame): boolean => a.line === b?.line && a.file === b.file;

function codeRanges({ elf }: Program): { address: number; size: number }[] {
  return elf.sections.filter(({ flags }) => flags.executable && flags.allocated);
}

/** Where each expansion of a line begins. The second half of a long instruction may be among them, and is never met. */
function startsOfLine(program: Program, path: string, line: number): number[] {
  const { sourceMap } = program;
  const isWanted = (frame: SourceFrame): boolean => frame.line === line && `/${frame.file}`.endsWith(`/${path}`);
  const starts = [];
  for (const { address: first, size } of codeRanges(program)) {
    for (let address = first; address < first + size; address += 2) {
      const stack = sourceMap.stackAt(address);
      const depth = stack.findLastIndex(isWanted);
      if (depth < 0) continue;
      const isStart =
        depth < stack.length - 1
          ? sourceMap.sharedCalls(address - 2, address) <= depth
          : !C_FILE.test(path) || !isSameLine(stack[depth]!, sourceMap.stackAt(address - 2).at(-1));
      if (isStart) starts.push(address);
    }
  }
  return starts;
}

/** `place` is `0xADDRESS`, `FILE:LINE` or a label. A file may be named by the end of its path. Empty if it has no code. */
export function addressesOf(program: Program, place: string): number[] {
  const [, path, line] = /^(.+):(\d+)$/.exec(place) ?? [];
  if (path) return startsOfLine(program, path, Number(line));
  const labels = program.elf.symbols.filter(({ name, section }) => name === place && section !== 'absolute');
  const named = /^0x[\da-f]+$/i.test(place) ? [Number(place)] : labels.map(({ address }) => address);
  return named
    .map((address) => address - (address % 2))
    .filter((each) => codeRanges(program).some(({ address, size }) => address <= each && each < address + size));
}
