import { describe, expect, test } from 'vitest';
import { toBytes } from '../catalog/contract.ts';
import { starterOf, type CodeExercise, type Mistake } from './exercise.ts';
import { byId, EXERCISES } from './exercises.ts';
import { contractOf } from './grade-code.ts';
import { gradeAnswer } from './grade.ts';
import { solutionOf } from './solutions.ts';

const MISTAKES = byId(import.meta.glob<Mistake[]>('./exercises/*/*.ts', { eager: true, import: 'mistakes' }));

/** Code that gives the example's outputs whatever its inputs are. */
async function parrotOf(exercise: CodeExercise): Promise<string> {
  const [output] = (await contractOf(exercise)).outputs;
  const { value } = exercise.expected(exercise.example)[output!.name]!;
  const bytes = Array.from(toBytes(value as number, output!.type));
  if (exercise.cpu === 'avr') return `ldi r24, ${bytes[0]}\nldi r25, ${bytes[1]}\nret`;
  if (typeof value === 'number') return `ldr r0, =${value}\nbx lr`;
  return `${bytes.map((byte, offset) => `mov r1, #${byte}\nstrb r1, [r0, #${offset}]\n`).join('')}bx lr`;
}

describe.each([...EXERCISES])('%s', (id, exercise) => {
  const solution = solutionOf(id);

  test('the solution passes at par', async () => {
    const { outcome, cycles, message } = await gradeAnswer(exercise, solution, 2027);
    expect([outcome, cycles], message).toEqual(['solved', exercise.kind === 'code' ? exercise.par : undefined]);
  });

  test('the starter assembles, and fails', async () => {
    const { outcome, failedStage, message } = await gradeAnswer(exercise, starterOf(exercise));
    expect(outcome).not.toBe('solved');
    expect(failedStage).not.toBe('assembly');
    expect(message).toMatch(/should be|outside its range|secret|preserve|writes|Par is|Give a whole number/);
  });

  test('each plausible mistake is told what is wrong', async () => {
    expect(MISTAKES.get(id)!.length).toBeGreaterThanOrEqual(2);
    for (const [piece, replacement, wanted] of MISTAKES.get(id)!) {
      expect(solution).toContain(piece);
      const { outcome, message } = await gradeAnswer(exercise, solution.replaceAll(piece, replacement));
      expect.soft(outcome).not.toBe('solved');
      expect.soft(message).toContain(wanted);
    }
  });

  if (exercise.kind !== 'code') return;
  test("the example's constant does not pass", async () => {
    const { outcome, message } = await gradeAnswer(exercise, await parrotOf(exercise));
    expect([outcome, message]).toEqual(['wrong', expect.stringContaining('It is right on the example. But')]);
  });
});
