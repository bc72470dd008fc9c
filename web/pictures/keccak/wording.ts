// How the Keccak pictures speak of a word.

import { describeRegion } from '../../../library/index.ts';
import type { FormatValue } from '../../explorer/value-format.tsx';
import type { Mistake, Place, Word } from './rounds.ts';

export const WORD = { bits: 32 } as const;
export const HALVES = ['even', 'odd'] as const;

export const laneName = ({ x, y }: Place): string => `(${x},\u00a0${y})`;

export function wordName(word: Word): string {
  const half = `the ${HALVES[word.half]} half of`;
  if (word.step === 'parity') return `${half} C[${word.x}]`;
  if (word.step === 'effect') return `${half} D[${word.x}]`;
  const when = word.step === 'load' ? 'as loaded' : `after ${describeRegion(word.step).label}`;
  return `${half} lane ${laneName(word)} ${when}`;
}

export function describeMistake({ round, word, expected }: Mistake, format: FormatValue): string {
  const values = `is ${format(word.value, WORD)}, not ${format(expected, WORD)}`;
  return `First wrong: in round ${round.index}, ${wordName(word)} ${values}.`;
}
