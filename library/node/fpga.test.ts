import { expect, test } from 'vitest';
import { dilithium, modular } from '../reference/index.ts';
import { file, json } from './cli.testing.ts';
import { run } from './index.ts';

const FPGA = ['--cpu', 'fpga'];

test('run takes an input, and gives cycles and outputs', async () => {
  const a = Array.from({ length: 256 }, (_, index) => index - 100);
  const { status, value } = await json(
    'run',
    'dilithium/ntt/2x2',
    ...FPGA,
    '--input',
    file('a.json', JSON.stringify({ a })),
  );
  const outputs = { a: dilithium.ntt(a).map((each) => modular.mod(each, dilithium.Q)) };
  expect([status, value]).toMatchObject([
    0,
    { id: 'dilithium/ntt/2x2', cpu: 'fpga', cycles: 270, correct: true, outputs },
  ]);
  expect(await run('dilithium/intt', { cpu: 'fpga', input: outputs })).toMatchObject({ outputs: { scale: 1 } });
});

test('list has the circuits', async () => {
  const { value } = await json('list', 'ntt', '--cpu', 'FPGA');
  expect(value.map(({ id }) => id)).toEqual(['dilithium/ntt/2x2', 'dilithium/intt/2x2']);
});

test('schedule takes a design', async () => {
  const { value } = await json('schedule', 'ml-dsa-44/keygen', '--keccak-cores', '2', '--no-pipeline');
  expect(value.design).toEqual({ keccakCores: 2, arithmeticUnits: 1, isPipelined: false, isEager: false });
});

const source = file('f.S', '.global f\nf: bx lr\n');

test.each([
  [['check', 'dilithium/ntt/2x2', ...FPGA], 'does not apply to fpga'],
  [['export', 'dilithium/ntt/2x2', ...FPGA, '--out', `${source}.out`], 'does not apply to fpga'],
  [['call', source, 'f', ...FPGA], 'does not apply to fpga'],
  [['exec', source, ...FPGA], 'does not apply to fpga'],
  [['assemble', source, ...FPGA, '-o', `${source}.elf`], 'does not apply to fpga'],
  [['run', 'dilithium/ntt', ...FPGA, '--profile'], 'profile does not apply'],
  [['run', 'dilithium/ntt', ...FPGA, '--max-cycles', '9'], 'max-cycles does not apply'],
  [['run', 'dilithium/ntt', ...FPGA, '--replace', source], 'replace does not apply'],
  [['run', 'ml-dsa-44/sign', ...FPGA], 'which `schedule` runs'],
  [['schedule', 'saber/keygen'], 'The accelerator has no "saber/keygen"'],
  [['schedule', 'ml-dsa-44/keygen', '--keccak-cores', '0'], 'from 1 to 6'],
])('%j is refused', async (args, message) => {
  const { status, value } = await json(...args);
  expect([status, value.error.message]).toEqual([2, expect.stringContaining(message)]);
});
