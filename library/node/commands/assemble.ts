import { realpathSync, existsSync } from 'node:fs';
import { flashBytesOf, link, readElf, undefinedIn } from '../../elf/index.ts';
import { TwiddleError } from '../../errors.ts';
import { findBoard } from '../../machine/index.ts';
import { writeBytes } from '../files.ts';
import { loadObject } from '../load.ts';
import { grouped, undefinedNote, type Report } from './report.ts';
import { sourceOptions, type SourceFlags } from './source-flags.ts';

export interface AssembleFlags extends SourceFlags {
  readonly output: string;
}

export function assembleCommand(paths: readonly string[], { cpu, output, ...flags }: AssembleFlags): Report {
  const board = findBoard(cpu, flags.board);
  const objects = paths.map((path) => loadObject(path, board, sourceOptions(flags)));
  const isSource =
    /\.(s|inc|i|h|c)$/i.test(output) ||
    (existsSync(output) && paths.some((path) => realpathSync(path) === realpathSync(output)));
  if (isSource)
    throw new TwiddleError('usage', `${output} is a source file, so it will not be overwritten. Name an .elf file.`);
  const elf = link(objects, { board, trapsUndefined: true });
  writeBytes(output, elf);
  const written = readElf(elf, output);
  const flashBytes = flashBytesOf(written);
  const summary = `Wrote ${output} for ${board.cpu} (${board.name}): ${grouped(flashBytes)} bytes of flash.`;
  const undefinedSymbols = undefinedIn(written);
  return {
    value: { elf: output, cpu: board.cpu, board: board.name, flashBytes, undefinedSymbols },
    text: [summary, ...undefinedNote(undefinedSymbols)].join('\n'),
  };
}
