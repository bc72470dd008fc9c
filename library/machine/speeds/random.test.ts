import { describe, test } from 'vitest';
import { BOARDS, CPUS } from '../../../emulator/boards.ts';
import { findBoard } from '../boards.ts';
import { raceAvrProgram, raceSequences, raceTrials } from './random.testing.ts';

describe('every speed agrees with the stepper', () => {
  const armCpus = Object.keys(CPUS).filter((cpu) => cpu !== 'avr');
  test.each(armCpus)('on random instructions of the %s', (cpu) => raceTrials(findBoard(cpu), 1, 200));

  const pipelined = BOARDS.filter(({ cpu }) => ['cortex-m3', 'cortex-m4'].includes(cpu));
  test.each(pipelined)('on random sequences on the $title', (board) => raceSequences(board, 2, 30));

  test('on a random AVR program', () => raceAvrProgram(findBoard('avr', 'atmega328p'), 3));
});
