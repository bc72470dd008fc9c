// What to tell a beginner, where the assembler's own message assumes that its reader knows assembly.

import type { ErrorLocation } from '../errors.ts';
import type { CodeExercise } from './exercise.ts';
import { ANSWER_FILE, ANSWER_SYMBOL, filesOf } from './frame.ts';

/** A line that is certainly wrong, and what to say of it. `$1` stands for the pattern's first group. */
type Slip = readonly [pattern: RegExp, advice: string];

const ANY_SLIPS: readonly Slip[] = [
  [new RegExp(`^${ANSWER_SYMBOL}:`), `The label \`${ANSWER_SYMBOL}:\` is given above the editor, so leave it out.`],
  [/^r\d*\s*=/i, 'Assembly has no formulas. A line is one instruction, with its destination first: `add r0, r1`.'],
  [
    /\b(?:b(?:eq|ne|lt|le|gt|ge|mi|pl)?|br\w\w|rjmp)\s+(\d+)$/i,
    'A jump to the label `$1:` is written `$1f` if the label is further on, and `$1b` if it is back.',
  ],
];

const ARM_SLIPS: readonly Slip[] = [
  [/^(ret|return)\b/i, 'On the Cortex-M, a function returns with `bx lr`.'],
  [
    /^(muls?|ml[as]|[su]mull|[su]mlal|[su]div)\s.*,\s*#?-?\d/i,
    '`$1` takes only registers. Put the constant in one first, with `mov`.',
  ],
  [/#-?\d{1,3},\d{3}\b/, 'A comma starts another operand, so write a number without any: `#1000`.'],
  [
    /\b([rR](?:1[3-9]\d|1[6-9]|[2-9]\d|[oOlI])|Lr|Sp|Pc)\b/,
    'There is no register `$1`. They are `r0` to `r12`, `sp`, `lr` and `pc`.',
  ],
];

const AVR_SLIPS: readonly Slip[] = [
  [/^(bx|return)\b/i, 'On the AVR, a function returns with `ret`.'],
  [/@/, 'On the AVR, a comment starts with `;`.'],
  [/#/, 'On the AVR, a constant has no `#`, and only some instructions take one: `ldi r24, 5`.'],
  [/\br\d+:r\d+/i, 'An AVR instruction names single registers. Deal with the two bytes of a pair one at a time.'],
  [/^\w+\s[^,]+,[^,]+,/, 'An AVR instruction has at most two operands: `add r24, r22` adds r22 to r24.'],
];

export const returnOf = ({ cpu }: CodeExercise): string => (cpu === 'avr' ? 'ret' : 'bx lr');

/** The contract's names are for people. Instructions know only the registers. */
function slipsWithNames({ contract }: CodeExercise): Slip[] {
  return contract.map((line) => {
    const [, name, place] = /(\w+):.*= (\S+)/.exec(line)!;
    const advice = `Instructions name registers, not variables. The contract puts \`${name}\` in \`${place}\`.`;
    return [new RegExp(`^\\w+\\s+(.*[,[]\\s*)?${name}\\s*(,|]|$)`), advice];
  });
}

/** Without their comments and indentation. */
function linesOf(exercise: CodeExercise, text: string): string[] {
  const comment = exercise.cpu === 'avr' ? /(;|\/\/).*/ : /(@|;|\/\/).*/;
  const [answer] = filesOf(exercise, text);
  return answer.text.split('\n').map((line) => line.replace(comment, '').trim());
}

/** For an answer that failed to assemble at `where`. The linker's errors have no line, so then any line may be it. */
export function adviseOnSyntax(
  exercise: CodeExercise,
  text: string,
  where: ErrorLocation,
): { message: string; location: ErrorLocation } | undefined {
  const slips = [...ANY_SLIPS, ...(exercise.cpu === 'avr' ? AVR_SLIPS : ARM_SLIPS), ...slipsWithNames(exercise)];
  for (const [index, code] of linesOf(exercise, text).entries()) {
    if (where.line !== undefined && where.line !== index + 1) continue;
    for (const [pattern, advice] of slips) {
      const [whole, word = ''] = pattern.exec(code) ?? [];
      if (whole) return { message: advice.replaceAll('$1', word), location: { file: ANSWER_FILE, line: index + 1 } };
    }
  }
  return undefined;
}

/** The editor's empty line is below the starter's return, which invites typing there. */
export function adviseOnUnreachedLine(exercise: CodeExercise, text: string): string | undefined {
  const lines = linesOf(exercise, text).map((code) => code.toLowerCase().replace(/\s+/g, ' '));
  const end = lines.indexOf(returnOf(exercise));
  const next = lines.findIndex((code, index) => index > end && code !== '');
  if (end < 0 || next < 0 || !/^[a-z][^:]*$/.test(lines[next]!)) return undefined;
  return `Line ${next + 1} never runs, because \`${returnOf(exercise)}\` above it has already returned.`;
}
