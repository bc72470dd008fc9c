import type { AddressRange } from '../../../emulator/boards.ts';
import {
  runAndCompare,
  runCircuit,
  type ComparedRun,
  type Output,
  type Replacement,
  type RunResult,
  type Verdict,
  type Data,
} from '../../catalog/index.ts';
import { grouped } from '../../grouped.ts';
import type { CallOptions } from '../../machine/index.ts';
import { loadKernel } from '../run.ts';
import { columns, type Report, type RunReport } from './report.ts';
import { readInput, sourceOptions, type SourceFlags } from './source-flags.ts';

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

function abridged(datum: Output): string {
  if (typeof datum !== 'object') return String(datum);
  if (datum instanceof Uint8Array) {
    const start = Buffer.from(datum).toString('hex', 0, SHOWN_BYTES);
    return datum.length > SHOWN_BYTES ? `${start}… (${grouped(datum.length)} bytes)` : start || '(empty)';
  }
  if (datum.length <= MOST_SHOWN_WHOLE) return datum.join(', ');
  return `${datum.slice(0, SHOWN_COEFFICIENTS).join(', ')}, … (${grouped(datum.length)} in all)`;
}

function signingRows({ attempts = [], signing }: RunResult): string[][] {
  if (!signing) return [];
  const { first, further, mean, meanAttempts } = signing;
  const each = attempts.map(({ cycles, rejection }, index) => [
    `attempt ${index + 1}`,
    `${grouped(cycles)}, ${rejection ? `rejected: ${rejection}` : 'accepted'}`,
  ]);
  if (further === null || mean === null) return each;
  return [
    ...each,
    ['with one attempt', grouped(first)],
    ['each further one', grouped(further)],
    ['mean signature', `about ${grouped(mean)}, at ${meanAttempts.toFixed(2)} attempts`],
  ];
}

function compared(cycles: number, ours: number): string {
  const sign = cycles < ours ? '-' : '+';
  const change = Math.abs(cycles - ours);
  return `${grouped(cycles)}, against our ${grouped(ours)}: ${sign}${grouped(change)} (${sign}${((100 * change) / ours).toFixed(1)}%)`;
}

function replacementRows(replacement: Replacement): string[][] {
  const heading = [replacement.symbol, `from ${replacement.file}`];
  if (replacement.verdict === 'untested')
    return [heading, ['  alone', 'not tested, as it is in no kernel of the catalog']];
  const { testedAs, problem, cycles, originalCycles } = replacement;
  return [
    heading,
    ['  alone', problem ?? `keeps the contract of ${testedAs}`],
    ['  cycles', compared(cycles, originalCycles)],
  ];
}

function dataRows({ inputs, outputs, problem }: Verdict & { readonly inputs: Data }): string[][] {
  return [
    ...Object.entries(inputs).map(([name, datum]) => [`input ${name}`, abridged(datum)]),
    ...Object.entries(outputs).map(([name, datum]) => [`output ${name}`, abridged(datum)]),
    ['result', problem ? `WRONG: ${problem}` : 'matches the reference'],
  ];
}

function describe(result: ComparedRun): string {
  const { id, cpu, board, cycles, regions, replacements = [], originalCycles, originalRegions = {} } = result;
  const share = (inside: number): string =>
    result.hashShare === undefined ? '' : ` (${((100 * inside) / cycles).toFixed(1)}%)`;
  const regionRows = Object.entries(regions).map(([kind, inside]) => {
    const ours = originalRegions[kind] ?? inside;
    return [
      `  in ${kind}`,
      grouped(inside) + share(inside) + (ours === inside ? '' : `, against our ${grouped(ours)}`),
    ];
  });
  const rows = [
    ...replacements.flatMap(replacementRows),
    ['cycles', originalCycles ? compared(cycles, originalCycles) : grouped(cycles)],
    ...regionRows,
    ...signingRows(result),
    ['instructions', grouped(result.instructions)],
    ['flash', `${grouped(result.flashBytes)} bytes`],
    ['RAM', `${grouped(result.ramBytes)} bytes, of which ${grouped(result.stackBytes)} are stack`],
    ...dataRows(result),
  ];
  return `${id} on ${cpu} (${board})\n${columns(rows)}`;
}

export async function runCircuitCommand(id: string, { input, ...flags }: RunFlags): Promise<Report> {
  const value = await runCircuit(id, { ...flags, input: readInput(input) });
  const rows = [['cycles', grouped(value.cycles)], ...dataRows(value)];
  return { value, text: `${value.id} on ${value.cpu} (simulated Verilog)\n${columns(rows)}`, failed: !value.correct };
}

export async function runCommand(id: string, { input, ...flags }: RunFlags): Promise<RunReport> {
  const given = readInput(input);
  const kernel = await loadKernel(id, { ...flags, ...sourceOptions(flags), withSources: false });
  const result = await runAndCompare(kernel, { ...flags, input: given });
  return { value: result, text: describe(result), failed: !result.correct, program: kernel.program, name: result.id };
}
