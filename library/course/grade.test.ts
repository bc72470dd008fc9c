import { expect, test } from 'vitest';
import { load } from '../loader/index.ts';
import { parseArgumentWords } from '../machine/index.ts';
import { starterOf, type CodeExercise } from './exercise.ts';
import { EXERCISES } from './exercises.ts';
import { ANSWER_FILE, ANSWER_SYMBOL, filesOf } from './frame.ts';
import { gradeAnswer, graderFor } from './grade.ts';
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
  const program = await load(filesOf(exercise, text)[1], { cpu: exercise.cpu, read: () => text });
  expect(program.call(ANSWER_SYMBOL, args).result).toBe(2 ** 32 - 1);
});

const GRADERS = new Map([...EXERCISES].map(([id, each]) => [id, graderFor(each)]));
const gradeOf = (id: string, text: string) => GRADERS.get(id)!(text);

test.each([
  ['first-function', 'mul r0, r0, #5', '`mul` takes only registers'],
  ['first-function', 'add r0, a, a, lsl #2', 'puts `a` in `r0`'],
  ['first-function', 'r0 = 5*r0 - r1', 'no formulas'],
  ['first-function', 'ret', 'returns with `bx lr`'],
  ['first-function', 'answer:', 'leave it out'],
  ['first-function', 'mov r2, #1,000', 'without any'],
  ['first-function', 'add ro, r0, r1', 'no register `ro`'],
  ['first-function', 'add r0, r0, r16', 'no register `r16`'],
  ['first-function', 'Bx Lr', 'no register `Lr`'],
  ['first-function', 'blt 1\n1: bx lr', 'written `1f`'],
  ['first-function', 'mull r0, r0, r2 @ times #5, a', '`mul`?'],
  ['avr-carry', 'bx lr', 'returns with `ret`'],
  ['avr-carry', 'add r24, r24, r22', 'two operands'],
  ['avr-carry', 'add r24, r22 @ low', 'starts with `;`'],
  ['avr-carry', 'ldi r24, #5', 'no `#`'],
  ['avr-carry', 'add r25:r24, r23:r22', 'one at a time'],
])('in %s, a beginner who writes %j is told what to write', async (id, slip, advice) => {
  expect(await gradeOf(id, `nop\n${slip}\n`)).toMatchObject({
    failedStage: 'assembly',
    message: expect.stringContaining(advice),
    location: { file: ANSWER_FILE, line: 2 },
  });
});

test.each([
  ['first-function', 'add r0, r0, r0, lsl #2\nsub r2, r0, r1\nbx lr', /is 35.*right value is in `r2`/],
  ['first-function', 'bx  lr\n\nsub r0, r0, r1', /is 7.*Line 3 never runs/],
  ['first-function', 'b 1f\nbx lr\n1: bx lr', /should be 32\.$/],
  ['first-function', 'mul r0, r0, r2\nbx lr', /should be 32\.\n.*r2/],
  ['borrowed-register', 'ldr r0, [r0, #16]\nbx lr', /should be 10\.\n.*16 bytes/],
  ['borrowed-register', starterOf(EXERCISES.get('borrowed-register')!), /r4 changed.*`push` and `pop`/],
])('in %s, the cause is named for %j', async (id, text, message) => {
  expect((await gradeOf(id, text)).message).toMatch(message);
});

test('code may have the signs, spaces and quotes of a phone', async () => {
  const text = 'add\u00a0r0, r0, r0, lsl #(‘c’ – ‘a’)\nsub r0， r0, r1, lsl #(1 − 1)\nbx lr';
  expect((await gradeOf('first-function', text)).outcome).toBe('solved');
});

test('the same machine code is tried once, but a finding keeps the line of its own answer', async () => {
  const solution = solutionOf('avr-carry');
  expect(await gradeOf('avr-carry', `; mine\n${solution}`)).toBe(await gradeOf('avr-carry', solution));
  expect((await gradeOf('avr-carry', `nop\n${solution}`)).outcome).toBe('slow');
  const promise = solution.replace('ret', ';: let r: u8 = r24 within 0 .. 1\nret');
  expect((await gradeOf('avr-carry', promise)).outcome).toBe('wrong');
  const lineOf = async (above: string) => (await gradeOf('avr-carry', `${above}clr r2\n${solution}`)).location?.line;
  expect([await lineOf(''), await lineOf('\n\n')]).toEqual([1, 3]);
});

test.each(['1,966,080', '1.966.080', '1\u202f966\u202f080', '1’966’080', '0X1e0000', '１９６６０８０', ' +1966080'])(
  'a number may be typed as %s',
  async (typed) => expect((await gradeOf('count-products', `30;${typed}`)).outcome).toBe('solved'),
);

test.each(['−1', '–1', '- 1', '-0x12'])('a negative one may be typed as %s', async (typed) => {
  expect((await gradeOf('wrap-around', `2;6;${typed};5`)).outcome).toBe('solved');
});

test.each(['', '6.5', '0.006', '2³', '2*3', '1,000.006'])('%j is not read as some other number', async (typed) => {
  expect((await gradeOf('wrap-around', `2;${typed};16;5`)).message).toContain('whole number for “Coefficient of x”');
});
