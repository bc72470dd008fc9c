// The instructions that are worth listing: those that have run, and what lies between them.

import { disassemble, type DisassembledInstruction } from '../assembler/index.ts';
import type { Program } from '../machine/index.ts';

/** In bytes. More code than this between two instructions that ran is other functions', and is left out. */
const LONGEST_GAP = 1024;
const LONGEST_INSTRUCTION = 4;

/** `executed` is in order. Decoding starts afresh after each gap, which may hold data such as a literal pool. */
export function codeAround({ elf, board }: Program, executed: readonly number[]): DisassembledInstruction[] {
  return elf.segments.flatMap(({ address: start, bytes }) => {
    const inside = executed.filter((address) => address >= start && address < start + bytes.length);
    const firsts = inside.filter((address, index) => address - (inside[index - 1] ?? -Infinity) > LONGEST_INSTRUCTION);
    const lasts = inside.filter((address, index) => (inside[index + 1] ?? Infinity) - address > LONGEST_INSTRUCTION);
    return firsts.flatMap((first, index) => {
      const [last, next = Infinity] = [lasts[index]!, firsts[index + 1]];
      const isNear = next - last <= LONGEST_GAP;
      const end = isNear ? next : last + LONGEST_INSTRUCTION;
      const all = disassemble(bytes.subarray(first - start, end - start), { board, address: first });
      const isGapCode = isNear && all.every(({ address, encoding }) => address <= last || encoding);
      return isGapCode ? all : all.filter(({ address }) => address <= last);
    });
  });
}
