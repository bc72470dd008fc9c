// The files that an answer in assembly is made of: a frame with the contract, which includes the student's lines.

import type { CodeExercise } from './exercise.ts';
import { inPlainCharacters } from './typography.ts';

export const FRAME_FILE = 'exercise.S';
export const ANSWER_FILE = 'answer.inc';
export const ANSWER_SYMBOL = 'answer';

/** All of this Cortex-M3's memory is equally fast, so par turns on no more than the lessons teach. */
export const boardFor = ({ cpu }: CodeExercise): string | undefined => (cpu === 'cortex-m3' ? 'mps2-an385' : undefined);

/** The part of the function that is given: its constants, its contract and its label. */
export function headingOf({ cpu, constants = {}, contract }: CodeExercise): string[] {
  const mark = cpu === 'avr' ? ';:' : '@:';
  return [
    ...Object.entries(constants).map(([name, value]) => `.equ ${name}, ${value}`),
    ...contract.map((line) => `${mark} ${line}`),
    `${ANSWER_SYMBOL}:`,
  ];
}

interface TextFile {
  readonly name: string;
  readonly text: string;
}

export function filesOf(exercise: CodeExercise, text: string): [answer: TextFile, frame: TextFile] {
  const dialect = exercise.cpu === 'avr' ? [] : ['.syntax unified', '.thumb'];
  const declarations = ['.text', `.global ${ANSWER_SYMBOL}`, `.type ${ANSWER_SYMBOL}, %function`];
  const frame = [...dialect, ...declarations, '', ...headingOf(exercise), `.include "${ANSWER_FILE}"`, ''];
  return [
    { name: ANSWER_FILE, text: inPlainCharacters(text) },
    { name: FRAME_FILE, text: frame.join('\n') },
  ];
}
