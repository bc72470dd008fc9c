import { describe, test } from 'vitest';
import { BOARDS, CPUS } from '../../../emulator/boards.ts';
import { boardsOf, findBoard } from '../boards.ts';
import { raceAvrProgram, raceSequences, raceTrials } from './random.testing.ts';

describe('every speed agrees with the stepper, at length', () => {
  const armCpus = Object.keys(CPUS).filter((cpu) => cpu !== 'avr');
  test.each(armCpus)('on random instructions of the %s', (cpu) => raceTrials(findBoard(cpu), 11, 2500));

  const pipelined = BOARDS.filter(({ cpu }) => ['cortex-m3', 'cortex-m4'].includes(cpu));
  test.each(pipelined)('on random sequences on the $title', (board) => raceSequences(board, 12, 200));

  test.each(boardsOf('avr'))('on a random program on the $title', (board) => raceAvrProgram(board, 13));
});
