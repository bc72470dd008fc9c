// For tests: a function `f` of a few lines, checked.

import { load } from '../loader/index.ts';
import { parseArgumentWords, type CallRequest } from '../machine/index.ts';

/**
 * Lines may also be parted by ` / `. The lines of a contract that come first go above the label. `args` are words as
 * `call` takes them.
 */
export async function requestFor(cpu: string, source: string, args = ''): Promise<CallRequest> {
  const lines = source.split(/ \/ |\n/).map((line) => line.trim());
  const contract = lines.splice(
    0,
    lines.findIndex((line) => !/^[@;]: (in|out) /.test(line)),
  );
  const text = [cpu === 'avr' ? '' : '.syntax unified; .thumb', '.global f', ...contract, 'f:', ...lines, ''].join(
    '\n',
  );
  const program = await load({ name: 'f.s', text }, { cpu });
  const sources = { seed: 1, ramBytes: program.board.ram.bytes, readFile: () => new Uint8Array() };
  return { program, symbol: 'f', args: parseArgumentWords(args.split(' ').filter(Boolean), sources), options: {} };
}
