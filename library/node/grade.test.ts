import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { csvParse } from 'd3-dsv';
import { beforeAll, expect, test } from 'vitest';
import { EXERCISES, solutionOf, starterOf, writeAnswerSheet, type AnswerSheet } from '../course/index.ts';
import { cli, file, folder, json } from './cli.testing.ts';

const sheet = (name: string, answers: AnswerSheet['answers'] = {}) =>
  writeAnswerSheet({ name, answers, predictions: {} });

/** Every later release must read this. */
const VERSION_1 = `{"format": "twiddle-lab-answers", "version": 1, "name": "Zoë, \\"Z\\"", "predictions": {},
  "answers": {"headroom": {"text": "8;3", "hints": 1}, "gone": {"text": ""}}}`;

const FORMULAS = ['=1+1', ' +1', '-1', '@SUM(A1)', '\t=1', 'x;=1', 'x\n=1'];

let rows: Record<string, Record<string, string>>;
let err: string;

beforeAll(async () => {
  mkdirSync(join(folder, 'by student'));
  file('by student/saved.JSON', `\uFEFF${VERSION_1.replaceAll('\n', '\r\n')}`);
  file('by student/._saved.json', 'not for people');
  file(
    'boaster.json',
    sheet('B', {
      chi: { text: 'bx lr', outcome: 'solved' },
      'first-function': { text: 'mov r2, #5\nmul r0, r2\nsub r0, r1\nbx lr', outcome: 'solved' },
      'lazy-rotation': { text: starterOf(EXERCISES.get('lazy-rotation')!), hints: 1 },
      headroom: { text: ';' },
      'avr-carry': { text: solutionOf('avr-carry'), outcome: 'wrong' },
    }),
  );
  mkdirSync(join(folder, 'unpacked.json'));
  file('answers.json.txt', sheet('T'));
  file('cut.json', sheet('C').slice(0, 40));
  file('later.json', VERSION_1.replace('"version": 1', '"version": 2'));
  FORMULAS.forEach((name, index) => file(`=${index}.json`, sheet(name)));
  const result = await cli('grade', folder, '--seed', '99');
  expect(result.status).toBe(0);
  rows = Object.fromEntries(csvParse(result.out).map((row) => [row.file, row]));
  err = result.err;
});

test('answers are run again, whatever score they claim', () => {
  expect(rows['boaster.json']).toMatchObject({ solved: '1', slow: '1', wrong: '1', plantard: '', problem: '' });
  expect(rows['boaster.json']).toMatchObject({ chi: 'wrong', 'first-function': 'slow', 'avr-carry': 'solved' });
});

test('an untouched starter earns nothing, and counts as not tried', () => {
  expect(rows['boaster.json']).toMatchObject({ 'lazy-rotation': '', headroom: '' });
});

test('the columns follow the lessons', () => {
  expect(Object.keys(rows['cut.json']!).slice(5, 8)).toEqual(['count-products', 'wrap-around', 'avr-carry']);
});

test('a file that is skipped is named, unless it is hidden', () => {
  expect(err).toContain('Skipped, since not .json: answers.json.txt.');
});

test('by default the seed turns on everyone’s answers, and on nothing else', async () => {
  mkdirSync(join(folder, 'pair'));
  file('pair/a.json', sheet('A', { headroom: { text: '8;3' } }));
  const seedWith = async (text: string) => {
    file('pair/b.json', sheet('B', { headroom: { text } }));
    return (await json('grade', join(folder, 'pair'))).value[0].seed;
  };
  const seed = await seedWith('8;2');
  expect(await seedWith('8;1')).not.toBe(seed);
  expect(await seedWith('8;2')).toBe(seed);
  expect((await cli('grade', join(folder, 'pair'))).err).toBe(`Graded with seed ${seed}.\n`);
});

test('a file is read as Windows saves it, at any depth', () => {
  expect(Object.keys(rows)).toHaveLength(4 + FORMULAS.length);
  expect(rows['by student/saved.JSON']).toMatchObject({
    name: 'Zoë, "Z"',
    headroom: 'solved',
    problem: 'by student/saved.JSON answers what is no exercise: gone.',
  });
});

test('no name is a formula', () => {
  const names = FORMULAS.map((_, index) => rows[`'=${index}.json`]!.name);
  expect(names).toEqual(["'=1+1", "'+1", "'-1", "'@SUM(A1)", "'=1", "x;'=1", 'x =1']);
});

test('a file that cannot be read gets a row and a warning, and stops nothing', () => {
  expect(rows['cut.json']!.problem).toContain('not a whole file of answers');
  expect(rows['later.json']!.problem).toContain('version 2');
  expect(err).toContain('cut.json is not');
});

test('a missing folder and a bad seed are bad usage', async () => {
  expect(await cli('grade', join(folder, 'none'))).toMatchObject({ status: 2, err: expect.stringContaining('folder') });
  expect(await cli('grade', folder, '--seed', '4294967296')).toMatchObject({ status: 2, out: '' });
});
