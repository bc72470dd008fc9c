import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { describe, expect, test } from 'vitest';
import { loadObjects } from '../../library/catalog/objects.ts';
import { link } from '../../library/elf/index.ts';
import { findBoard, Program } from '../../library/machine/index.ts';
import { casesOf } from './cases.ts';

const FUNCTIONS = [
  { file: 'sha3-256', symbol: 'sha3_256', rate: 136, suffix: 0x06 },
  { file: 'sha3-512', symbol: 'sha3_512', rate: 72, suffix: 0x06 },
  { file: 'shake128', symbol: 'shake128', rate: 168, suffix: 0x1f },
  { file: 'shake256', symbol: 'shake256', rate: 136, suffix: 0x1f },
];
const STEPS = ['start', 'absorb', 'finish', 'squeeze'].map((step) => `sponge_${step}`);
const SPONGE_BYTES = 204;

describe.each([
  ['cortex-m3', 'armv7m/keccak/lazy_3of4.S'],
  ['cortex-m4', 'armv7m/keccak/baseline.S'],
  ['avr', 'c/keccak/permute.c'],
])('the sponge on %s', async (cpu, keccak) => {
  const board = findBoard(cpu);
  const objects = await loadObjects(['native/schemes/sponge.c', `native/${keccak}`], board);
  const roots = [...STEPS, ...FUNCTIONS.map(({ symbol }) => symbol)];
  const program = await Program.load(link(objects, { board, roots }), board);

  /** Returns the buffers' final bytes. Numbers are passed with the width of a size_t. */
  const call = (symbol, ...values) => {
    const sized = (value) => ({ value: BigInt(value), bytes: cpu === 'avr' ? 2 : 4 });
    const addresses = program.enter(
      symbol,
      values.map((value) => (typeof value === 'number' ? sized(value) : value)),
    );
    program.finish();
    const buffers = values.filter((value) => typeof value !== 'number');
    return buffers.map(({ length }, index) => program.machine.read(addresses[index], length));
  };

  describe.each(FUNCTIONS)('$file', ({ file, symbol, rate, suffix }) => {
    const all = casesOf<{ msg: string; md: string }>(file);
    const nearRate = all.filter(({ msg }) => Math.abs(msg.length / 2 - rate) <= 1);

    test('in one call', () => {
      for (const { msg, md } of all) {
        const [message, output] = [hexToBytes(msg), new Uint8Array(md.length / 2)];
        const wanted = symbol.startsWith('shake') ? [output, output.length] : [output];
        expect(bytesToHex(call(symbol, ...wanted, message, message.length)[0])).toBe(md);
      }
    });

    test('in pieces that start anywhere in a lane', () => {
      const sizes = [3, 0, 1, 21, 7, 8, 50, 2, 181];
      const inPieces = (sponge, step, bytes) => {
        for (let done = 0, turn = 0; done < bytes.length; turn++) {
          const piece = bytes.subarray(done, done + sizes[turn % sizes.length]);
          const [next, result] = call(step, sponge, piece, piece.length);
          sponge.set(next);
          piece.set(result);
          done += piece.length;
        }
      };
      for (const { msg, md } of nearRate) {
        const [started] = call('sponge_start', new Uint8Array(SPONGE_BYTES).fill(0xa5), rate);
        inPieces(started, 'sponge_absorb', hexToBytes(msg));
        const output = new Uint8Array(md.length / 2);
        inPieces(call('sponge_finish', started, suffix)[0], 'sponge_squeeze', output);
        expect(bytesToHex(output)).toBe(md);
      }
    });
  });
});
