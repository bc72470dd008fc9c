import { expect, test } from 'vitest';
import { Exploration, FunctionCall, Kernel, loadSources } from '../catalog/index.ts';
import { findBoard } from '../machine/index.ts';
import { describeQuantity, heldValues } from '../trace/index.ts';
import { Project } from './project.ts';

const board = findBoard('cortex-m3');
const source = (name, symbol, body) => ({ name, text: `.syntax unified\n.global ${symbol}\n${symbol}:\n${body}\n` });
const MAIN = source('src/main.S', 'f', '.include "../common/step.inc"\nadds r0, #STEP\nb twice');
const STEP = { name: 'step.inc', text: '.equ STEP, 3' };
const TWICE = source('lib/twice.S', 'twice', 'adds r0, r0\nbx lr');

test('a function brings in the files that it needs, and no others', async () => {
  const others = [source('old/main.S', 'f', 'bx lr'), source('broken.S', 'g', 'nonsense')];
  const project = new Project([MAIN, STEP, ...others, TWICE], board);
  expect(project.functions.map(({ file, symbol }) => `${file} ${symbol}`)).toEqual([
    'src/main.S f',
    'old/main.S f',
    'lib/twice.S twice',
  ]);
  expect(project.problems.map(({ file }) => file)).toEqual(['broken.S']);
  expect((await project.load('src/main.S')).call('f', [10]).result).toBe(26);
});

test('a missing include is named, and a later project sees it come and change', async () => {
  const first = new Project([MAIN, TWICE], board);
  expect(first.problems).toMatchObject([{ file: 'src/main.S', missing: 'common/step.inc' }]);
  const second = new Project([MAIN, TWICE, STEP], board, first);
  const third = new Project([MAIN, TWICE, { ...STEP, text: '.equ STEP, 4' }], board, second);
  const results = [second, third].map(async (project) => (await project.load('src/main.S')).call('f', [0]).result);
  expect(await Promise.all(results)).toEqual([6, 8]);
});

test('a linked ELF file offers its functions, and runs as it is', async () => {
  const { bytes } = await new Project([MAIN, STEP, TWICE], board).load('src/main.S');
  const project = new Project([{ name: 'firmware', bytes }], board);
  expect(project.functions.map(({ symbol }) => symbol).sort()).toEqual(['f', 'twice']);
  expect((await project.load('firmware')).call('twice', [4]).result).toBe(8);
});

test('code without annotations is labelled with the `.req` name that it last used for each register', async () => {
  const body = 'poly .req r0\nlow .req r1\nsum .req r1\nldr low, [poly]\nadds sum, low, #1\nmovs r1, #0\nbx lr';
  const program = await new Project([source('a.S', 'f', body)], board).load('a.S');
  const call = new FunctionCall(program, 'f', [new Uint8Array(4)], () => undefined);
  const { trace, buffers } = new Exploration(call).recordingAt(0);
  const namesAt = (position) => heldValues(trace, position).map(({ name }) => describeQuantity(name).label);
  expect([1, 2, 3].map((position) => namesAt(position).sort())).toEqual([['low', 'poly'], ['poly', 'sum'], ['poly']]);
  expect(buffers).toEqual([{ argument: 0, address: trace.steps.dataAddresses[0], bytes: 4 }]);
});

test('an edit of an included file changes a kernel, and leaves the bundled one alone', async () => {
  const [id, path] = ['dilithium/modmul/barrett-approx', 'native/armv7m/dilithium/barrett.inc'];
  const text = (await loadSources([path])).get(path).replaceAll('mls ', 'mla ');
  const isCorrect = async (edits) => (await Kernel.load(id, { cpu: 'cortex-m3', edits })).run().correct;
  expect([await isCorrect({ [path]: text }), await isCorrect()]).toEqual([false, true]);
  await expect(isCorrect({ [path]: '.include "a%b c.inc"' })).rejects.toThrow(/cannot find `a%b c.inc`/);
});
