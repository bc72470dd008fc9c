import { expect, test } from 'vitest';
import { parseArgumentWords } from '../machine/index.ts';
import { ANSWER_FILE, ANSWER_SYMBOL, starterOf, type CodeExercise } from './exercise.ts';
import { EXERCISES } from './exercises.ts';
import { loadAnswer } from './grade-code.ts';
import { gradeAnswer } from './grade.ts';
import { solutionOf } from './solutions.ts';

const exercise = EXERCISES.get('conditional-subtract') as CodeExercise;
const starter = starterOf(exercise);

test.each([
  ['a slip of the pen', 'nop\nad r0, r1', 'assembly', /add/, 2],
  ['a secret declared public', `@: public r0 "trust me"\n${starter}`, 'assembly', /contract is given/, 1],
  ['a contract of its own', `@: in b: i32 = r2\nmine:\n${starter}`, 'assembly', /contract is given/, 1],
  ['an endless loop', '1: b 1b', 'correctness', /Does each loop end/, 1],
  ['no return', 'sub r0, r0, r1', 'correctness', /bx lr/, 1],
  ['a branch on the secret', starter, 'constant-time', /depends on a secret, a/, 2],
])('%s is reported with its line', async (_, text, failedStage, message, line) => {
  expect(await gradeAnswer(exercise, text)).toMatchObject({
    outcome: 'wrong',
    failedStage,
    message: expect.stringMatching(message),
    location: { file: ANSWER_FILE, line },
  });
});

test('an empty or a huge answer is wrong, and no error', async () => {
  expect((await gradeAnswer(exercise, '')).outcome).toBe('wrong');
  expect((await gradeAnswer(exercise, 'nop\n'.repeat(6000))).message).toContain('at most 20000 characters');
});

test('an answer as Windows saves it is graded alike', async () => {
  const text = `\uFEFF${solutionOf('conditional-subtract').toUpperCase().replaceAll('\n', '\r\n')}`;
  expect((await gradeAnswer(exercise, text)).outcome).toBe('solved');
});

test('a failure comes with the call that repeats it', async () => {
  const text = 'sub r0, r0, r1\nbx lr';
  const { message, replay } = await gradeAnswer(exercise, text);
  const args = parseArgumentWords(replay!.args, { seed: 1, ramBytes: 1024, readFile: () => new Uint8Array() });
  expect(message).toContain('a = 8380416, r is -1, but should be 8380416');
  expect((await loadAnswer(exercise, text)).call(ANSWER_SYMBOL, args).result).toBe(2 ** 32 - 1);
});

test('numbers may be typed as the lessons print them', async () => {
  const gradeOf = async (id: string, text: string) => (await gradeAnswer(EXERCISES.get(id)!, text)).message;
  expect(await gradeOf('count-products', ' 30; 1,966,080')).toBe('That is right.');
  expect(await gradeOf('wrap-around', '2;6;−1;5')).toBe('That is right.');
  expect(await gradeOf('wrap-around', '2;6.5;;5')).toContain('whole number for “Coefficient of x”');
});
