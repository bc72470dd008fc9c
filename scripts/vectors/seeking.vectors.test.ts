import { bytesToHex } from '@noble/hashes/utils.js';
import { expect, test } from 'vitest';
import { atOnce, Debugger, Kernel, SchemeExploration } from '../../library/index.ts';
import { Dice } from '../../library/machine/dice.testing.ts';
import { casesOf } from './cases.ts';

const POINTS = 60;
const MOST_BYTES = 300e6;

test('seeking in a signature of ten attempts on AVR gives the states of a run forwards, in little memory', async () => {
  const { sk, rnd, message, context, signature } = casesOf('ml-dsa-siggen').find(({ tcId }) => tcId === 251);
  const options = { input: { sk, rnd, message, context } };
  const kernel = await Kernel.load('ml-dsa-87/sign/hks24', { cpu: 'avr' });
  const exploration = atOnce(SchemeExploration.open(kernel, options));
  const debug = await Debugger.of(kernel, exploration);
  const { result, end, board } = exploration.summary;
  expect([bytesToHex(result.outputs.signature), result.outputs.attempts]).toEqual([signature, 10]);

  const dice = new Dice(251);
  const positions = [end.position, ...Array.from({ length: POINTS }, () => dice.below(end.position)), 0];
  const sought = new Map(
    positions.map((position) => {
      const { state } = exploration.glimpseAt(position);
      // These use the same machine between two seeks, as the page's panels do.
      atOnce(debug.callStackAt(position));
      return [position, { state, ram: bytesToHex(debug.memoryAt(position, board.ram)) }];
    }),
  );
  // The searcher's machine then holds checkpoints of the whole run too.
  const entry = { addresses: [kernel.program.addressOf(kernel.contract.symbol)] };
  expect(atOnce(debug.searcher.find(entry, end.position, 'backwards'))).toEqual({ position: 0 });
  // That of the whole process, with the test runner in it.
  expect(1024 * process.resourceUsage().maxRSS).toBeLessThan(MOST_BYTES);

  // This one never goes back.
  const plain = await Kernel.load(kernel.entry.id, { cpu: 'avr' });
  const { machine } = plain.program;
  plain.enter(options);
  for (const position of positions.toSorted((a, b) => a - b)) {
    machine.run(position - machine.state().instructions);
    const ram = bytesToHex(machine.read(board.ram.address, board.ram.bytes));
    expect(sought.get(position)).toEqual({ state: machine.state(), ram });
  }
});
