// Matchers that make a run again under the checkers.

import { checkLoaded } from '../../checks/check.ts';
import {
  describeFinding,
  type Checkable,
  type CheckOptions,
  type CheckReport,
  type FindingKind,
} from '../../checks/index.ts';
import { RANGE_KINDS, TIMING_KINDS } from '../../checks/model.ts';
import { TwiddleError } from '../../errors.ts';
import { loadCheckers } from '../../machine/index.ts';
import { toJson } from '../commands/report.ts';
import { misuse, unless, type Implementations, type Outcome } from './matcher.ts';

export interface CheckMatchers {
  /** No branch, address or latency of this run depends on a secret. Some input must be marked secret. */
  toBeConstantTime(): void;
  /** Each annotated value keeps inside its bounds and its type: in this run, or in all that a search tries. There must be one. */
  toStayInRange(options?: CheckOptions): void;
  /** The callee-saved registers and the stack are as the calling convention asks. */
  toKeepCallingConvention(): void;
  /** Every access is inside a buffer, the stack or the program's data, and nothing depends on an undefined value. */
  toBeMemorySafe(): void;
  /** All four of those. With no secret input, timing is not checked. */
  toPassChecks(options?: CheckOptions): void;
}

const MOST_SHOWN = 5;

// A matcher cannot wait.
await loadCheckers();

function reportOf(matcher: string, received: unknown, options?: unknown): CheckReport {
  if (!('request' in Object(received))) misuse(matcher, 'the result of program.call or kernel.run', received);
  return checkLoaded(received as Checkable, options as CheckOptions);
}

/** A shrunk polynomial is mostly zeros, among which the rest would be lost. */
const withZerosCounted = (json: string): string =>
  json.replace(/(?<!\d)0(,0){9,}(?!\d)/g, (zeros) => `(${(zeros.length + 1) / 2} zeros)`);

/** `kinds` are those that count; by default, all. */
function without(report: CheckReport, quality: string, kinds?: readonly FindingKind[]): Outcome {
  const { name, cpu, witness, search, fault } = report;
  const findings = report.findings.filter(({ kind }) => kinds?.includes(kind) ?? true);
  if (fault && findings.length === 0) throw fault;
  const leaks = findings.some(({ kind }) => kind.startsWith('secret'));
  const parts = [
    `${name} on ${cpu} should ${quality}, but has ${findings.length} ${findings.length === 1 ? 'finding' : 'findings'}:`,
    ...findings.slice(0, MOST_SHOWN).map(describeFinding),
    ...(witness && leaks ? [`One secret takes ${witness[0]!.cycles} cycles, and another ${witness[1]!.cycles}.`] : []),
    ...(search?.failure ? [`The smallest input found: ${withZerosCounted(toJson(search.failure))}`] : []),
  ];
  return unless(
    findings.length > 0 ? parts.join('\n\n') : undefined,
    `${name} on ${cpu} should not ${quality}, but has no such finding.`,
  );
}

export const checkMatchers: Implementations<CheckMatchers> = {
  toBeConstantTime(received) {
    const report = reportOf('toBeConstantTime', received);
    if (report.secrets.length > 0) return without(report, 'be constant-time', TIMING_KINDS);
    throw new TwiddleError(
      'usage',
      'toBeConstantTime needs a secret: pass secret(…), or mark an `in` of the contract.',
    );
  },

  toStayInRange(received, options) {
    const report = reportOf('toStayInRange', received, options);
    if (report.hasRanges || report.fault) return without(report, 'stay in range', RANGE_KINDS);
    throw new TwiddleError(
      'usage',
      'toStayInRange needs a range: annotate a bound or a signed value, or pass { signed: 16 } or { signed: 32 }.',
    );
  },

  toKeepCallingConvention: (received) =>
    without(reportOf('toKeepCallingConvention', received), 'keep the calling convention', ['clobbered-register']),

  toBeMemorySafe: (received) =>
    without(reportOf('toBeMemorySafe', received), 'be memory-safe', ['out-of-bounds', 'uninitialised']),

  toPassChecks: (received, options) => without(reportOf('toPassChecks', received, options), 'pass the checks'),
};
