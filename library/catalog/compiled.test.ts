import { describe, expect, test } from 'vitest';
import { link } from '../elf/index.ts';
import { findBoard, Program } from '../machine/index.ts';
import { modular, polynomial } from '../reference/index.ts';
import { rowAt } from '../trace/index.ts';
import { loadCompiled } from './compiled.ts';
import { Kernel, record } from './index.ts';
import { BARRETT_OVERFLOW } from './native-tests/inputs.testing.ts';

const AVR = findBoard('avr');
const KYBER = 'native/c/ntt/kyber_barrett.c';

describe('a compiled object', () => {
  test('shares the compiler’s routines with another, and gives up what is not called', async () => {
    const paths = [KYBER, 'native/c/ntt/dilithium_barrett.c'];
    const objects = await Promise.all(paths.map((path) => loadCompiled(path, AVR)));
    const copiesIn = (symbols, name) => symbols.filter((symbol) => symbol.name === name).length;
    const namesAfterLinking = async (...roots) => {
      const { elf } = await Program.load(link(objects, { board: AVR, roots }), AVR);
      return ['__umulhisi3', '__mulhisi3', 'kyber_intt'].map((name) => copiesIn(elf.symbols, name));
    };
    expect(objects.map(({ symbols }) => copiesIn(symbols, '__umulhisi3'))).toEqual([1, 1]);
    expect(await namesAfterLinking('kyber_ntt', 'dilithium_ntt')).toEqual([1, 1, 0]);
    expect(await namesAfterLinking('dilithium_ntt')).toEqual([1, 0, 0]);
  });

  test('keeps its tables out of RAM', async () => {
    const { program } = await Kernel.load('dilithium/ntt/barrett-c', { cpu: 'avr' });
    expect(program.staticBytes).toBe(0);
  });

  test('is refused by name on a CPU that it was not compiled for', async () => {
    await expect(loadCompiled(KYBER, findBoard('cortex-m3'))).rejects.toThrow(`${KYBER} has not been compiled for`);
  });
});

describe('a run of C', () => {
  const recorded = async (id) => record(await Kernel.load(id, { cpu: 'avr' }));

  test('enters and leaves a region around a loop once', async () => {
    const { outline } = await recorded('kyber/intt/barrett-c');
    expect(outline.map(({ kind, parent, end }) => [kind, parent, end !== undefined])).toEqual(
      [...Array(7).fill('pass'), 'scale'].map((kind) => [kind, -1, true]),
    );
  });

  test('reads a region’s key from the register that the compiler chose', async () => {
    const { outline } = await recorded('keccak/permute/baseline');
    expect(outline.flatMap(({ kind, keys }) => (kind === 'round' ? keys.index : []))).toEqual([...Array(24).keys()]);
  });

  test('lists each instruction under its line, or under the compiler’s routine', async () => {
    const { listing, trace } = await recorded('kyber/ntt/barrett-c');
    const headings = new Set([...new Set(trace.steps.addresses)].map((address) => rowAt(listing, address).statement));
    expect([...headings]).toEqual(expect.arrayContaining(['*top += product;', '__mulhisi3:']));
    expect([...headings]).not.toContain('');
  });
});

test('Kyber’s transforms in C multiply two polynomials, each taking what the last gives', async () => {
  const output = async (stage, input) => {
    const { correct, outputs } = (await Kernel.load(`kyber/${stage}/barrett-c`, { cpu: 'avr' })).run({ input });
    expect(correct).toBe(true);
    return outputs.c ?? outputs.a;
  };
  const a = BARRETT_OVERFLOW;
  const b = Array(256).fill(3328);
  const product = await output('basemul', { a: await output('ntt', { a }), b: await output('ntt', { a: b }) });
  const c = await output('intt', { a: product });
  expect(c.map((coefficient) => modular.mod(coefficient, 3329))).toEqual(polynomial.negacyclicProduct(a, b, 3329));
});
