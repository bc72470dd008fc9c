// What --profile adds to a command's report.

import { grouped } from '../../grouped.ts';
import { COST_EXPLANATIONS } from '../../machine/index.ts';
import { profile, toSpeedscope, type LineProfile, type Profile } from '../../trace/index.ts';
import { writeOutput } from '../files.ts';
import { columns, harmless, placeOf, shareCells, type Report, type RunReport } from './report.ts';

const MOST_ROWS = 15;

function table(heading: readonly string[], rows: readonly string[][], numeric: readonly number[]): string {
  const rest = rows.length > MOST_ROWS ? `\n… (${grouped(rows.length)} in all; --json prints every one)` : '';
  return columns([heading, ...rows.slice(0, MOST_ROWS)], numeric) + rest;
}

function describe({ cycles: all, functions, lines, stalls, stackBytes }: Profile, path: string): string {
  const cells = (cycles: number): string[] => shareCells(cycles, all);
  const lineRows = (list: readonly LineProfile[], cyclesOf: (line: LineProfile) => number): string[][] =>
    list
      .filter((line) => cyclesOf(line) > 0)
      .sort((a, b) => cyclesOf(b) - cyclesOf(a))
      .map((line) => [...cells(cyclesOf(line)), placeOf(line), line.within]);
  const macroCalls = lineRows(lines, ({ cycles, totalCycles }) => totalCycles - cycles);
  const functionRows = functions.map((each) => [
    ...cells(each.selfCycles),
    ...cells(each.totalCycles),
    grouped(each.calls),
    each.name,
  ]);
  const stallRows = stalls.map(({ reason, cycles }) => [...cells(cycles), reason, COST_EXPLANATIONS[reason]]);
  return [
    table(['self', '', 'total', '', 'calls', 'function'], functionRows, [0, 1, 2, 3, 4]),
    table(
      ['cycles', '', 'line', 'in'],
      lineRows(lines, ({ cycles }) => cycles),
      [0, 1],
    ),
    ...(macroCalls.length > 0 ? [table(['cycles', '', 'line that calls a macro', 'in'], macroCalls, [0, 1])] : []),
    ...(stalls.length > 0 ? [columns([['stalls', '', 'cause'], ...stallRows], [0, 1])] : []),
    `The stack peaked at ${grouped(stackBytes)} bytes. Wrote ${path}, which speedscope opens.`,
  ].join('\n\n');
}

/** Profiles what a command has just run, and writes the file for speedscope. */
export function addProfile(report: RunReport, path: string, showProgress?: (line: string) => void): Report {
  const { program, name } = report;
  let shown = 0;
  const result = profile(program, (share) => {
    const percent = Math.floor(100 * share);
    if (percent > shown) showProgress?.(`Profiling: ${(shown = percent)}%`);
  });
  showProgress?.('');
  writeOutput(path, toSpeedscope(result, name), 'a profile', /^\{.*speedscope/);
  const { functions, lines, stalls, stackBytes } = result;
  const part = report.aside === undefined ? 'text' : 'aside';
  return {
    ...report,
    value: { ...(report.value as object), profile: { functions, lines, stalls, stackBytes, file: path } },
    [part]: `${report[part]}\n\n${harmless(describe(result, path))}`,
  };
}
