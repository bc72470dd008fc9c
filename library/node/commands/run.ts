import type { AddressRange } from '../../../emulator/boards.ts';
import type { Datum, RunOptions, RunResult } from '../../catalog/index.ts';
import type { CallOptions } from '../../machine/index.ts';
import { readJson } from '../files.ts';
import { run } from '../run.ts';
import { columns, grouped, type Report } from './report.ts';
import { sourceOptions, type SourceFlags } from './source-flags.ts';

export interface RunFlags extends CallOptions, SourceFlags {
  readonly ram?: AddressRange;
  readonly input?: string;
  readonly seed?: number;
  readonly replace?: readonly string[];
}

const SHOWN_COEFFICIENTS = 4;
/** Enough for the blackboard's polynomials. */
const MOST_SHOWN_WHOLE = 16;
const SHOWN_BYTES = 16;

function abridged(datum: Datum): string {
  if (typeof datum !== 'object') return String(datum);
  if (datum instanceof Uint8Array)
    return `${Buffer.from(datum).toString('hex', 0, SHOWN_BYTES)}… (${datum.length} bytes)`;
  if (datum.length <= MOST_SHOWN_WHOLE) return datum.join(', ');
  return `${datum.slice(0, SHOWN_COEFFICIENTS).join(', ')}, … (${grouped(datum.length)} in all)`;
}

function describe(result: RunResult): string {
  const { id, cpu, board, cycles, regions, inputs, outputs, problem } = result;
  const rows = [
    ['cycles', grouped(cycles)],
    ...Object.entries(regions).map(([kind, inside]) => [`  in ${kind}`, grouped(inside)]),
    ['instructions', grouped(result.instructions)],
    ['flash', `${grouped(result.flashBytes)} bytes`],
    ['RAM', `${grouped(result.ramBytes)} bytes, of which ${grouped(result.stackBytes)} are stack`],
    ...Object.entries(inputs).map(([name, datum]) => [`input ${name}`, abridged(datum)]),
    ...Object.entries(outputs).map(([name, datum]) => [`output ${name}`, abridged(datum)]),
    ['result', problem ? `WRONG: ${problem}` : 'matches the reference'],
  ];
  return `${id} on ${cpu} (${board})\n${columns(rows)}`;
}

export async function runCommand(id: string, { input, ...flags }: RunFlags): Promise<Report> {
  const result = await run(id, {
    ...flags,
    ...sourceOptions(flags),
    input: input === undefined ? undefined : (readJson(input) as RunOptions['input']),
  });
  return { value: result, text: describe(result), failed: !result.correct };
}
