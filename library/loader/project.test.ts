import { expect, test } from 'vitest';
import { Exploration, FunctionCall, Kernel, loadSources } from '../catalog/index.ts';
import { check } from '../checks/index.ts';
import { TwiddleError } from '../errors.ts';
import { findBoard } from '../machine/index.ts';
import { describeQuantity, heldValues } from '../trace/index.ts';
import { parseDefinitions } from './definitions.ts';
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
  const second = new Project([MAIN, TWICE, STEP], board, { previous: first });
  const third = new Project([MAIN, TWICE, { ...STEP, text: '.equ STEP, 4' }], board, { previous: second });
  const results = [second, third].map(async (project) => (await project.load('src/main.S')).call('f', [0]).result);
  expect(await Promise.all(results)).toEqual([6, 8]);
});

test('an include is found whatever the case of its name, and however its accents are written', async () => {
  const main = { ...MAIN, text: MAIN.text.replace('step.inc', 'Größe.INC') };
  const project = new Project([main, { ...STEP, name: 'größe.inc'.normalize('NFD') }, TWICE], board);
  expect((await project.load(main.name)).call('f', [0]).result).toBe(6);
});

test('new definitions assemble a source again', async () => {
  const files = [source('a.S', 'f', 'movs r0, #STEP + FAST\nbx lr')];
  const defines = parseDefinitions(['STEP=3', '-DFAST']);
  const first = new Project(files, board, { defines });
  Object.assign(defines, { STEP: 8, FAST: 0 });
  const second = new Project(files, board, { defines, previous: first });
  const results = [first, second].map(async (project) => (await project.load('a.S')).call('f').result);
  expect(await Promise.all(results)).toEqual([4, 8]);
  expect(() => parseDefinitions(['3=4'])).toThrow('NAME=VALUE');
});

test('code for another CPU, and C, are told from code with an error', () => {
  const avr = { name: 'avr.S', text: 'f: ldi r24, 1\nret' };
  const { problems } = new Project([avr, { name: 'f.c', text: 'int f;' }, source('a.S', 'f', 'nonsense')], board);
  expect(problems.map(({ holds }) => holds)).toEqual(['AVR code', 'C source', undefined]);
});

test('`.req` names do not cover the labels of an annotated include', async () => {
  const macro = { name: 'm.inc', text: 'adds sum, #1 @: let result: i32 = sum' };
  const program = await new Project([source('a.S', 'f', 'sum .req r0\n.include "m.inc"'), macro], board).load('a.S');
  expect(program.annotations.map(({ statement }) => statement.name)).toEqual(['result']);
});

test.each([[[MAIN]], [MAIN, board], [[null], board], [[MAIN], board, { defines: 'N=1' }]])(
  'misuse is a TwiddleError: %#',
  (...args) => expect(() => new Project(...args)).toThrow(TwiddleError),
);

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

test('AVR code is labelled with the names that it has defined', async () => {
  const text = `#define low r24
    #define pointer Z
    #define COPY(to) mov to, r1
    .macro double x
    add \\x, \\x
    .endm
    f: inc low
    double r25
    ld r0, pointer+
    COPY(r2)`;
  const { annotations } = await new Project([{ name: 'a.S', text }], findBoard('avr')).load('a.S');
  expect(annotations.map(({ statement: { name, type } }) => `${name} ${type.bits}`)).toEqual(['.low 8', '.pointer 16']);
});

test('a label from a `.req` name does not make a wrap an overflow, and stands beside a contract', async () => {
  const text = '.syntax unified\nsum .req r0\n@: in a: u32 = r0\nf: adds sum, sum\nbx lr';
  const program = await new Project([{ name: 'a.S', text }], board).load('a.S');
  expect(program.annotations.map(({ statement }) => statement.name)).toEqual(['a', '.sum']);
  expect((await check(program.call('f', [2 ** 30]))).findings).toEqual([]);
});

test('a contract’s null pointer does not stop a look at the run, and butterflies choose the picture', async () => {
  const body = '@: begin butterfly modulus=17\nldr r1, [r0]\n@: end butterfly\nbx lr';
  const file = { name: 'a.S', text: `.syntax unified\n@: in a: i32[4] = [r0]\nf: nop\n${body}` };
  const run = new Exploration(
    new FunctionCall(await new Project([file], board).load('a.S'), 'f', [0], () => undefined),
  );
  expect(run.summary).toMatchObject({ picture: 'butterflies', modulus: 17 });
  expect(run.glimpseAt(1).arrays).toEqual({});
});

test('an edit of an included file changes a kernel, and leaves the bundled one alone', async () => {
  const [id, path] = ['dilithium/modmul/barrett-approx', 'native/armv7m/dilithium/barrett.inc'];
  const text = (await loadSources([path])).get(path).replaceAll('mls ', 'mla ');
  const isCorrect = async (edits) => (await Kernel.load(id, { cpu: 'cortex-m3', edits })).run().correct;
  expect([await isCorrect({ [path]: text }), await isCorrect()]).toEqual([false, true]);
  await expect(isCorrect({ [path]: '.include "a%b c.inc"' })).rejects.toThrow(/cannot find `a%b c.inc`/);
});
