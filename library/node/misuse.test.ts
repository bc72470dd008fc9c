// JavaScript has no types to stop a wrong call. Each of these works as written, and then gets one wrong value at a time.

import { expect, test } from 'vitest';
import * as lab from './index.ts';

const text = '.syntax unified; .global f; f: bx lr';
const board = lab.findBoard('cortex-m3');
const chip = { cpu: 'cortex-m3', board: 'stm32f207' };
const sources = { includePaths: ['include'], defines: { N: 1 }, read: () => text };
const layout = { buffers: 0x20010000, stack: 0x2001c000, maxCycles: 1000 };
const ram = { address: 0x10000000, bytes: 64 };
const object = lab.assemble('f.s', { board, read: () => text });
const program = await lab.load({ text }, chip);
const kernel = await lab.Kernel.load('dilithium/modmul', chip);
const { machine } = program;
const { trace } = lab.record(kernel);
const zeros = new Int32Array(256);

const entered =
  (action) =>
  (...args) => (program.call('f'), action.apply(machine, args));

const CALLS = {
  load: [
    lab.load,
    { name: 'f.s', text },
    { ...chip, speed: 'translation', ...sources, ram, link: [{ bytes: new Uint8Array() }] },
  ],
  loadObject: [lab.loadObject, { text }, board, sources],
  list: [lab.list, { pattern: 'ntt', cpu: 'avr' }],
  findEntry: [lab.findEntry, 'dilithium/ntt', 'avr'],
  findBoard: [lab.findBoard, 'avr', 'atmega2560'],
  run: [lab.run, 'dilithium/modmul', { ...chip, replace: [], input: { a: 1 }, seed: 2 }],
  'Kernel.load': [lab.Kernel.load, 'dilithium/modmul', { ...chip, ram, replace: [], edits: {} }],
  'kernel.run': [kernel.run.bind(kernel), { input: { a: 1 }, seed: 2, ...layout }],
  'program.call': [
    program.call.bind(program),
    'f',
    [1, lab.secret(zeros), lab.symbol('f')],
    { ...layout, returns: 'u8' },
  ],
  'program.addressOf': [program.addressOf.bind(program), 'f'],
  'machine.seek': [entered(machine.seek), 0],
  'machine.read': [entered(machine.read), 0x20000000, 4],
  'machine.write': [entered(machine.write), 0x20000000, Uint8Array.of(1)],
  integer: [lab.integer, 'u16', 5],
  assemble: [lab.assemble, 'f.s', { board, ...sources }],
  disassemble: [lab.disassemble, Uint8Array.of(0x70, 0x47), { board, address: 0 }],
  link: [lab.link, [object], { board, roots: ['f'], replacements: [] }],
  profile: [lab.profile, program.call('f'), () => undefined],
  record: [lab.record, kernel, { seed: 2 }],
  heldValues: [lab.heldValues, trace, 3],
  sourcePathsOf: [lab.sourcePathsOf, kernel.entry],
  loadSources: [lab.loadSources, ['f.S'], { 'f.S': text }],
  runAndCompare: [lab.runAndCompare, kernel, { seed: 2 }],
  'kernel.changed': [kernel.changed.bind(kernel), { replace: [], edits: {} }],
  exportKernel: [lab.exportKernel, kernel],
  'dilithium.ntt': [lab.reference.dilithium.ntt, zeros],
  'ntt.backward': [lab.reference.ntt.backward, lab.reference.ntt.RING_17, [1, 2, 3, 4]],
  negacyclicProduct: [lab.reference.polynomial.negacyclicProduct, [1, 2], [3, 4]],
};

const WRONG = [undefined, null, true, 1.5, 7n, 'text', [null], {}, () => 1, new Float32Array(1), Promise.resolve()];
const LIBRARY_OBJECTS = [board, object, trace, kernel.entry, lab.reference.ntt.RING_17];

/** Every way to put `wrong` in the place of `value`, or of one of its parts. */
function* spoiled(value, wrong) {
  yield wrong;
  const isPlain =
    Array.isArray(value) ||
    (value?.constructor === Object && !('request' in value) && !('bytes' in value && 'kind' in value));
  if (!isPlain || LIBRARY_OBJECTS.includes(value)) return;
  for (const [key, part] of Object.entries(value)) {
    for (const each of spoiled(part, wrong))
      yield Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: each });
  }
}

test.each(Object.keys(CALLS))('%s throws nothing but a TwiddleError', async (name) => {
  const [action, ...args] = CALLS[name];
  await action(...args);
  const failures = [];
  for (const wrong of WRONG) {
    for (const given of [...spoiled(args, wrong)].slice(1)) {
      await Promise.resolve()
        .then(() => action(...given))
        .catch((error) => failures.push(error));
    }
  }
  expect(failures.filter((error) => !(error instanceof lab.TwiddleError)).map(({ stack }) => stack)).toEqual([]);
  expect(failures.length).toBeGreaterThan(0);
});

test.each([
  [() => lab.load({ text }, 'cortex-m3'), 'The options must be an object, not the text "cortex-m3".'],
  [() => lab.load({ text }, { ...chip, link: 'zetas.o' }), 'The option link must be an array of files'],
  [() => lab.load(new URL('data:,'), chip), 'A URL must be that of a local file'],
  [() => lab.record(lab.Kernel.load('dilithium/modmul', chip)), 'not a promise, which must be awaited first'],
  [() => lab.tables({ paper: 24 }), 'The option paper must be text, not 24.'],
  [() => lab.exportTo(undefined, 'dilithium/ntt', chip), 'The folder must be text'],
  [() => lab.readObject('zetas.o'), 'must be a Uint8Array'],
  [() => program.exec({ until: /done/ }), 'The option until must be text'],
  [() => lab.reference.dilithium.ntt([1, 2, 3]), 'a power of two from 256 up, not 3.'],
])('the error names the cause: %#', async (action, message) => {
  await expect(async () => action()).rejects.toThrow(message);
});
