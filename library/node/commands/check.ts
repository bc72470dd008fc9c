import { join } from 'node:path';
import {
  check,
  describeFinding,
  type Checkable,
  type CheckReport,
  type Example,
  type Headroom,
} from '../../checks/index.ts';
import { TwiddleError } from '../../errors.ts';
import { grouped } from '../../grouped.ts';
import { loadCheckers } from '../../machine/index.ts';
import { makeFolder, writeBytes } from '../files.ts';
import { prepareCall, type CallFlags } from './call.ts';
import { columns, harmless, toJson, type Report } from './report.ts';
import type { RunFlags } from './run.ts';
import { readInput, sourceOptions } from './source-flags.ts';

export interface CheckFlags extends CallFlags, RunFlags {
  readonly signed?: '16' | '32';
  readonly search?: boolean;
  readonly runs?: number;
  readonly within?: [number, number];
  readonly out?: string;
}

const MOST_FINDINGS_SHOWN = 20;
const MOST_BOUNDS_SHOWN = 12;
const LONGEST_EXAMPLE = 600;

function refuseAny(flags: CheckFlags, names: readonly (keyof CheckFlags)[], owner: string): void {
  const stray = names.find((name) => flags[name] !== undefined);
  if (stray) throw new TwiddleError('usage', `--${stray} is only for checking ${owner}.`);
}

async function entryRequest(id: string, flags: CheckFlags): Promise<Checkable> {
  if (/\.(s|o|elf)$/i.test(id))
    throw new TwiddleError('usage', `Name the function to check: check ${id} SYMBOL [ARG…].`);
  refuseAny(flags, ['link', 'returns'], 'a file');
  const input = readInput(flags.input);
  const kernel = await (await import('../run.ts')).loadKernel(id, { ...flags, ...sourceOptions(flags), input });
  return { kernel, options: { ...flags, input } };
}

async function fileRequest(
  path: string,
  symbol: string,
  words: readonly string[],
  flags: CheckFlags,
): Promise<Checkable> {
  refuseAny(flags, ['input', 'replace'], 'a catalog entry');
  return { ...(await prepareCall(path, words, flags)), symbol, options: flags };
}

const textOf = (example: Example): string => ('args' in example ? example.args.join(' ') : toJson(example.input));

/** With a folder, it is written there too. */
function exampleLine(name: string, example: Example, folder: string | undefined): string {
  const text = textOf(example);
  if (folder === undefined)
    return text.length > LONGEST_EXAMPLE ? `${text.slice(0, 80)}… (--out writes all of it)` : text;
  const path = join(folder, `${name}.${'args' in example ? 'txt' : 'json'}`);
  makeFolder(folder);
  writeBytes(path, `${text}\n`);
  return 'args' in example ? `the arguments in ${path}` : `--input ${path}`;
}

function exampleLines({ witness, search }: CheckReport, folder: string | undefined): string[] {
  const runs = (witness ?? []).map((run, index) => [
    `  ${grouped(run.cycles)} cycles with`,
    exampleLine(`witness-${index + 1}`, run, folder),
  ]);
  const searched = search?.failure
    ? `Run ${grouped(search.runs)} of the search broke a range. The smallest such input found:\n  ${exampleLine('failure', search.failure, folder)}`
    : search && `The search broke no range in ${grouped(search.runs)} runs.`;
  return [
    ...(witness ? [`Two secrets that take different times:\n${columns(runs, [0])}`] : []),
    ...(searched ? [searched] : []),
  ];
}

/** From the middle of a range to either end. */
const shareOf = ({ low, high, least, greatest }: Headroom): number =>
  Math.max(Number(2n * greatest - low - high), Number(low + high - 2n * least)) / Math.max(Number(high - low), 1);

function boundsText(bounds: readonly Headroom[]): string[] {
  if (bounds.length === 0) return [];
  const nearest = new Set(bounds.toSorted((a, b) => shareOf(b) - shareOf(a)).slice(0, MOST_BOUNDS_SHOWN));
  const rows = bounds
    .filter((each) => nearest.has(each))
    .map((each) => [
      each.name,
      `${each.least} to ${each.greatest}`,
      `${each.low} to ${each.high}`,
      `${Math.floor(100 * shareOf(each))}%`,
      `${each.file}:${each.line}`,
    ]);
  const hidden = bounds.length - rows.length;
  const more = hidden > 0 ? `\n${hidden} more have more room; --json prints every one.` : '';
  return [columns([['VALUE', 'SEEN', 'BOUNDS', 'USED', 'SOURCE'], ...rows], [3]) + more];
}

function verdictOf({ findings, secrets, fault }: CheckReport): string {
  const hidden = findings.length > MOST_FINDINGS_SHOWN ? ', of which --json prints every one' : '';
  const found =
    findings.length > 0
      ? `${findings.length} ${findings.length === 1 ? 'finding' : 'findings'}${hidden}.`
      : `No findings ${fault ? 'before the fault' : 'on the path that ran, in this timing model'}.`;
  return secrets.length > 0 ? found : `${found} No input is marked secret, so timing was not checked.`;
}

function describe(report: CheckReport, folder: string | undefined): string {
  const { name, cpu, board, instructions, secrets, findings, declassified } = report;
  const marks = declassified.map(({ reason, count, file, line }) => [reason, grouped(count), `${file}:${line}`]);
  const sections = [
    `${name} on ${cpu} (${board}): ${grouped(instructions)} instructions${secrets.length > 0 ? `; secret: ${secrets.join(', ')}` : ''}`,
    ...boundsText(report.bounds),
    ...(marks.length > 0 ? [columns([['DECLASSIFIED', 'TIMES', 'SOURCE'], ...marks], [1])] : []),
    ...findings.slice(0, MOST_FINDINGS_SHOWN).map(describeFinding),
    ...exampleLines(report, folder),
    verdictOf(report),
  ];
  return harmless(sections.join('\n\n'));
}

export async function checkCommand(
  target: string,
  symbol: string | undefined,
  words: readonly string[],
  flags: CheckFlags,
  onProgress?: (line: string) => void,
): Promise<Report> {
  const { runs, within, seed } = flags;
  const loading = symbol === undefined ? entryRequest(target, flags) : fileRequest(target, symbol, words, flags);
  const [request] = await Promise.all([loading, loadCheckers()]);
  const search = (flags.search ?? runs ?? within) !== undefined && { runs, within, seed };
  const signed = flags.signed && (Number(flags.signed) as 16 | 32);
  const report = await check(request, { signed, search, onProgress }).finally(() => onProgress?.(''));
  const { fault, ...value } = report;
  return { value, text: describe(report, flags.out), failed: report.findings.length > 0, fault };
}
