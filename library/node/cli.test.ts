import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CATALOG, CIRCUITS, findBoard, Program, reference } from '../index.ts';
import { cli, file, folder, json } from './cli.testing.ts';
import { serveFolder } from './serve.ts';

const { Q } = reference.dilithium;

const MODMUL = ['run', 'dilithium/modmul/barrett-approx', '--cpu', 'cortex-m3'];
const KECCAK = ['run', 'keccak/permute', '--cpu', 'avr'];
const replacement = (body) => file('mine.S', `.global dilithium_modmul\ndilithium_modmul:\n${body}\n`);

describe('list', () => {
  test('gives one summary for each id and CPU', async () => {
    const { value } = await json('list');
    expect(value).toHaveLength(CATALOG.length + CIRCUITS.length);
    expect(value).toContainEqual({
      id: 'dilithium/modmul/barrett-approx',
      cpu: 'cortex-m3',
      constantTime: true,
      source: 'native/armv7m/dilithium/modmul_barrett_approx.S',
      inputs: ['a', 'b'],
      outputs: ['r'],
    });
  });

  test('filters by pattern and CPU', async () => {
    const { value } = await json('list', 'dilithium/*ntt*barrett-ct', '--cpu', 'avr');
    expect(value.map(({ id }) => id)).toEqual(['dilithium/intt/barrett-ct', 'dilithium/ntt/barrett-ct']);
  });
});

describe('run', () => {
  test('reports a run, with the inputs that were given', async () => {
    const { status, value } = await json(...MODMUL, '--input', file('in.json', '\ufeff{"a": 5,\r\n "b": -7}'));
    expect(status).toBe(0);
    expect(value).toMatchObject({
      id: 'dilithium/modmul/barrett-approx',
      board: 'stm32f207',
      cycles: 20,
      stackBytes: 4,
      ramBytes: 4,
      correct: true,
    });
    expect(reference.modular.centred(value.outputs.r, Q)).toBe(-35);
  });

  test('prints a table for people', async () => {
    expect((await cli('run', 'dilithium/intt/barrett-ct', '--cpu', 'avr')).out).toMatch(
      /^cycles +\d{3},\d{3}$[^]*matches the reference/m,
    );
  });

  test('prints a short polynomial whole', async () => {
    const input = file('eight.json', '{"a": [1, 2, 3, 4, 5, 6, 7, 8]}');
    const { out } = await cli('run', 'blackboard/ntt8', '--cpu', 'cortex-m3', '--input', input);
    expect(out).toMatch(/^input a +1, 2, 3, 4, 5, 6, 7, 8$/m);
  });

  test('takes what is left out from the seed, whatever else is given', async () => {
    const inputsOf = async (...args) => (await json(...MODMUL, ...args)).value.inputs;
    const seeded = await inputsOf('--seed', '7');
    expect(await inputsOf('--seed', '7', '--input', file('a.json', '{"a": 1}'))).toEqual({ a: 1, b: seeded.b });
    expect(await inputsOf('--seed', '8')).not.toEqual(seeded);
  });

  test('counts cycles for the layout given', async () => {
    const cyclesOf = async (...args) =>
      (await json('run', 'dilithium/ntt', '--cpu', 'cortex-m3', ...args)).value.cycles;
    expect(await cyclesOf('--buffers', '0x2001C000', '--stack', '0x20020000')).toBeGreaterThan(await cyclesOf());
  });

  test('a board implies its CPU', async () => {
    const { value } = await json('run', 'dilithium/modmul', '--board', 'mps2-an386');
    expect(value).toMatchObject({ cpu: 'cortex-m4', board: 'mps2-an386', correct: true });
  });

  test('writes 64-bit numbers as decimal strings', async () => {
    const input = file('wide.json', '{"a": 2147483647, "b": -2147483647}');
    const { value } = await json('run', 'multiply/muls32x32_64', '--cpu', 'avr', '--input', input);
    expect(value.outputs.r).toBe('-4611686014132420609');
  });

  test('a wrong result has status 1', async () => {
    const { status, value } = await json(...MODMUL, '--replace', replacement('bx lr'));
    expect([status, value.correct, value.cycles]).toEqual([1, false, 2]);
    expect(value.problem).toMatch(/should be congruent/);
  });

  test('a replacement’s regions are shown beside ours', async () => {
    const replace = ['my_ntt.S', 'adapter.S'].flatMap((name) => ['--replace', join('docs/schemes/example', name)]);
    const { out } = await cli('run', 'ml-kem-512/keygen/haz24', '--cpu', 'cortex-m4', ...replace);
    expect(out).toMatch(/in forward .*%\), against our \d/);
  });

  test('a replacement that reaches a missing helper is told how to get it', async () => {
    const { status, value } = await json(...MODMUL, '--replace', replacement('bl __aeabi_uldivmod'));
    expect([status, value.error.kind]).toEqual([1, 'undefined-symbol']);
    expect(value.error.message).toMatch(/__aeabi_uldivmod.* -r -nostdlib FILE.o -lc -lgcc/);
  });

  test('a right residue outside the stated range is wrong', async () => {
    const input = file('zero.json', '{"a": 0}');
    const { value } = await json(...MODMUL, '--input', input, '--replace', replacement(`ldr r0, =${4 * Q}\nbx lr`));
    expect(value.problem).toMatch(/outside its range/);
  });

  test('a fault has status 1, with its address and line', async () => {
    const path = replacement('movs r0, #0\nstr r0, [r0]');
    const { status, value } = await json(...MODMUL, '--replace', path);
    expect([status, value.error]).toMatchObject([1, { kind: 'bad-write', address: 0x08000002, file: path, line: 4 }]);
  });

  test.each([
    [['run', 'dilithium/nt', '--cpu', 'avr'], 'usage', /did you mean `dilithium\/ntt`/],
    [['run', 'dilithium/ntt/barrett-vt', '--cpu', 'avr'], 'usage', /variants there are .*barrett-ct, montgomery-ct/],
    [['run', 'dilithium/ntt'], 'usage', /--cpu: cortex-m3, cortex-m4/],
    [['run', 'dilithium/ntt', '--cpu', 'z80'], 'usage', /CPUs are cortex-m3/],
    [[...MODMUL, '--board', 'atmega328p'], 'usage', /atmega328p is for avr.*boards are stm32f207/],
    [[...MODMUL, '--seed', 'x'], 'usage', /whole number/],
    [[...MODMUL, '--stack', '0x30000000'], 'layout', /outside RAM/],
    [[...MODMUL, '--input', join(folder, 'none.json')], 'file', /no such file/],
    [[...MODMUL, '--input', folder], 'file', /it is a folder/],
    [[...MODMUL, '--input', file('raw.json', Uint8Array.of(1, 0, 2))], 'file', /is not text/],
    [[...MODMUL, '--input', file('cut.json', '{"a": ')], 'input', /not JSON/],
    [[...MODMUL, '--input', file('null.json', 'null')], 'input', /must be an object/],
    [[...MODMUL, '--input', file('c.json', '{"c": 1}')], 'input', /no input "c"/],
    [[...MODMUL, '--input', file('text.json', '{"a": "1"}')], 'input', /not the text "1"/],
    [[...MODMUL, '--input', file('list.json', '{"a": [5]}')], 'input', /not an array/],
    [[...KECCAK, '--input', file('0x.json', '{"state": "0x00"}')], 'input', /character 2 is "x"/],
    [[...KECCAK, '--input', file('few.json', '{"state": "0100"}')], 'input', /400 hexadecimal digits, not 4/],
    [[...MODMUL, '--input', file('big.json', '{"a": 2147483648}')], 'input', /outside its range/],
    [['run', 'dilithium/ntt', '--cpu', 'avr', '--input', file('short.json', '{"a": [1, 2]}')], 'input', /array of 256/],
    [[...MODMUL, '--replace', file('other.S', '.global g\ng: bx lr')], 'link', /replaces nothing/],
    [[], 'usage', /command/],
  ])('%j has status 2', async (args, kind, message) => {
    const { status, value } = await json(...args);
    expect([status, value.error.kind]).toEqual([2, kind]);
    expect(value.error.message).toMatch(message);
  });
});

describe('assemble', () => {
  test('links files, with includes beside them, into an ELF that runs', async () => {
    file('answer.inc', '.equ ANSWER, 42');
    const sources = [
      file('f.S', '.global f\nf: b g'),
      file('g.s', '.include "answer.inc"\n.global g\ng: movs r0, #ANSWER\nbx lr'),
    ];
    const output = join(folder, 'out.elf');
    expect((await cli('assemble', ...sources, '--cpu', 'cortex-m3', '-o', output)).status).toBe(0);
    const program = await Program.load(readFileSync(output), findBoard('cortex-m3'));
    program.enter('f');
    expect(program.finish().registers[0]).toBe(42);
  });

  test('-D and -I reach the preprocessor', async () => {
    mkdirSync(join(folder, 'headers'));
    file('headers/sum.h', '#define SUM (MODE + ON + TWICE(4))');
    const source = file('sum.S', '#include <sum.h>\n.global f\nf: movs r0, #SUM\nbx lr');
    const flags = ['--cpu', 'cortex-m3', `-I${folder}/headers`, '-DMODE=30', '-D', 'ON', '-D', 'TWICE(x)=2*x'];
    expect((await json('call', source, 'f', ...flags)).value.result).toBe(39);
    expect((await cli('assemble', source, ...flags, '-o', join(folder, 'sum.elf'))).status).toBe(0);
    expect((await json('call', source, 'f', ...flags, '-D', '3=4')).value.error.message).toMatch(/NAME=VALUE/);
  });

  test('an error has its file, line and column', async () => {
    const path = file('bad.S', 'nop\n  mulsu r1, r2');
    const { status, err } = await cli('assemble', path, '--cpu', 'avr', '-o', join(folder, 'bad.elf'));
    expect(status).toBe(2);
    expect(err).toContain(`${path}:2:9: error: `);
  });

  test('overwrites its own output, but no source, include or object file', async () => {
    const [source, include] = [file('keep.S', '.include "keep.txt"'), file('keep.txt', 'nop')];
    const assembleTo = async (path) => (await cli('assemble', source, '--cpu', 'avr', '-o', path)).status;
    const output = file('again.elf', '');
    expect([await assembleTo(output), await assembleTo(output)]).toEqual([0, 0]);
    const object = file('keep.o', readFileSync(output).with(16, 1));
    for (const path of [source, include, object]) {
      const before = readFileSync(path);
      expect([await assembleTo(path), readFileSync(path)]).toEqual([2, before]);
    }
  });
});

test('serving is on loopback only, and a port in use is a clear error', async () => {
  file('index.html', 'hello');
  const server = await serveFolder(folder, 0);
  const { address, port } = server.address();
  try {
    expect(address).toBe('127.0.0.1');
    expect(await (await fetch(`http://${address}:${port}/`)).text()).toBe('hello');
    await expect(serveFolder(folder, port)).rejects.toThrow(/in use/);
  } finally {
    server.closeAllConnections();
    server.close();
  }
});
