import { flashBytesOf, link, readElf, undefinedIn } from '../../elf/index.ts';
import { grouped } from '../../grouped.ts';
import { findBoard } from '../../machine/index.ts';
import { writeOutput } from '../files.ts';
import { loadObject } from '../load.ts';
import { undefinedNote, type Report } from './report.ts';
import { sourceOptions, type SourceFlags } from './source-flags.ts';

export interface AssembleFlags extends SourceFlags {
  readonly output: string;
}

/** The file's type follows its first sixteen bytes, and 2 is that of an executable. */
const LINKED_ELF = /^\x7fELF[^]{12}\cB/;

export function assembleCommand(paths: readonly string[], { cpu, output, ...flags }: AssembleFlags): Report {
  const board = findBoard(cpu, flags.board);
  const objects = paths.map((path) => loadObject(path, board, sourceOptions(flags)));
  const elf = link(objects, { board, trapsUndefined: true });
  writeOutput(output, elf, 'a linked ELF file', LINKED_ELF);
  const written = readElf(elf, output);
  const flashBytes = flashBytesOf(written);
  const summary = `Wrote ${output} for ${board.cpu} (${board.name}): ${grouped(flashBytes)} bytes of flash.`;
  const undefinedSymbols = undefinedIn(written);
  return {
    value: { elf: output, cpu: board.cpu, board: board.name, flashBytes, undefinedSymbols },
    text: [summary, ...undefinedNote(undefinedSymbols)].join('\n'),
  };
}
