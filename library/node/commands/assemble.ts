import { realpathSync, existsSync } from 'node:fs';
import { link, readElf } from '../../elf/index.ts';
import { TwiddleError } from '../../errors.ts';
import { findBoard } from '../../machine/index.ts';
import { writeBytes } from '../files.ts';
import { loadObject } from '../load.ts';
import { grouped, type Report } from './report.ts';

export interface AssembleFlags {
  readonly cpu: string;
  readonly board?: string;
  readonly output: string;
  readonly include?: readonly string[];
}

export function assembleCommand(paths: readonly string[], { cpu, output, include, ...flags }: AssembleFlags): Report {
  const board = findBoard(cpu, flags.board);
  const objects = paths.map((path) => loadObject(path, board, { includePaths: include }));
  const isSource =
    /\.(s|inc|i|h|c)$/i.test(output) ||
    (existsSync(output) && paths.some((path) => realpathSync(path) === realpathSync(output)));
  if (isSource)
    throw new TwiddleError('usage', `${output} is a source file, so it will not be overwritten. Name an .elf file.`);
  const elf = link(objects, { board });
  writeBytes(output, elf);
  const flashBytes = readElf(elf, output).segments.reduce((sum, { bytes }) => sum + bytes.length, 0);
  return {
    value: { elf: output, cpu: board.cpu, board: board.name, flashBytes },
    text: `Wrote ${output} for ${board.cpu} (${board.name}): ${grouped(flashBytes)} bytes of flash.`,
  };
}
