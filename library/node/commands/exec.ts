import type { AddressRange } from '../../../emulator/boards.ts';
import { grouped } from '../../grouped.ts';
import type { ExecResult, ResetOptions } from '../../machine/index.ts';
import { load } from '../load.ts';
import { columns, harmless, type RunReport } from './report.ts';
import { sourceOptions, type SourceFlags } from './source-flags.ts';
import { ENDINGS } from './wording.ts';

export interface ExecFlags extends ResetOptions, SourceFlags {
  readonly ram?: AddressRange;
  readonly link?: readonly string[];
}

function summary({ cpu, board, cycles, instructions, stop, exitCode }: ExecResult, isTextMissing: boolean): string {
  const ending = [ENDINGS[stop], exitCode === null ? '' : ` with status ${exitCode}`];
  if (isTextMissing) ending.push(', without printing the awaited text');
  const rows = [
    ['cycles', grouped(cycles)],
    ['instructions', grouped(instructions)],
  ];
  return `The firmware ${ending.join('')}, on ${cpu} (${board})\n${columns(rows)}`;
}

export async function execCommand(path: string, flags: ExecFlags): Promise<RunReport> {
  const program = await load(path, { ...flags, ...sourceOptions(flags), firmware: true });
  const result = program.exec(flags);
  const { fault, ...value } = result;
  const isTextMissing = flags.until !== undefined && result.stop !== 'matched';
  return {
    value,
    text: harmless(result.console).replace(/\n$/, ''),
    aside: summary(result, isTextMissing),
    program,
    name: path,
    fault,
    failed: isTextMissing || Boolean(result.exitCode),
  };
}
