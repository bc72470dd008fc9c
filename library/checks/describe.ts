// A finding as text, for terminals and for the messages of tests.

import { hex } from '../hex.ts';
import { checkMadeBy } from '../misuse.ts';
import type { Finding, Path, Step } from './model.ts';

const MOST_CALLERS = 6;

const placeOf = ({ file, line, address }: Step): string => (file === null ? hex(address) : `${file}:${line}`);

function pathLines({ source, steps }: Path, last: Step): string[] {
  const shown = steps.at(-1)?.position === last.position ? steps : [...steps, last];
  const width = Math.max(...shown.map((step) => step?.instruction.length ?? 0));
  return [
    `from ${source}:`,
    ...shown.map((step) => (step ? `  ${step.instruction.padEnd(width)}  ${placeOf(step)}` : '  …')),
  ];
}

export function describeFinding(finding: Finding): string {
  checkMadeBy('The finding', finding, 'callers', 'check');
  const { kind, message, instruction, address, stack, count, addresses, callers, path } = finding;
  const calls = stack
    .slice(0, -1)
    .map(({ file, line }, depth) => `in ${stack[depth + 1]!.macro}, called at ${file}:${line}`);
  const repeats = count > 1 ? `; ${count} times${addresses > 1 ? ` at ${addresses} addresses` : ''}` : '';
  const details = [
    `${instruction}, at ${hex(address)} in ${finding.function}${repeats}`,
    ...calls.reverse(),
    ...callers
      .slice(-MOST_CALLERS)
      .map((caller) => `called by ${caller.function}, at ${placeOf(caller)}`)
      .reverse(),
    ...(path ? pathLines(path, finding) : []),
  ];
  return [`${placeOf(finding)}: ${kind}: ${message}`, ...details.map((line) => `    ${line}`)].join('\n');
}
