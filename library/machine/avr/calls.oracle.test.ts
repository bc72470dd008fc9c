import { expect, test } from 'vitest';
import { assembleWithGnu, bytesOf, linkWithGnu } from '../../../scripts/oracles/gnu.ts';
import { link, readObject } from '../../elf/index.ts';
import { boardsOf, findBoard } from '../boards.ts';
import { Program } from '../program/program.ts';
import { randomBytes } from '../raw-code.testing.ts';
import { Dice } from '../dice.testing.ts';

const TYPES = { 1: 'unsigned char', 2: 'unsigned', 3: '__uint24', 4: 'unsigned long', 8: 'unsigned long long' };
const FUNCTIONS = 30;

/** A C function that copies its other arguments into its first, by way of a frame. */
const copier = (sizes, number) => `
  void copy${number}(unsigned char* out, ${sizes.map((size, index) => `${TYPES[size]} a${index}`).join(', ')}) {
    volatile struct { ${sizes.map((size, index) => `${TYPES[size]} a${index};`).join(' ')} } frame;
    ${sizes.map((_, index) => `frame.a${index} = a${index};`).join(' ')}
    for (unsigned byte = 0; byte < sizeof frame; byte++) out[byte] = ((volatile unsigned char*)&frame)[byte];
  }`;

const integer = (bytes) => ({
  value: bytes.reduceRight((sum, byte) => 256n * sum + BigInt(byte), 0n),
  bytes: bytes.length,
});

test.each(boardsOf('avr'))("avr-gcc's code finds its arguments on the $title", async (board) => {
  const dice = new Dice(board.flash.bytes);
  const signatures = Array.from({ length: FUNCTIONS }, () =>
    Array.from({ length: 1 + dice.below(12) }, () => Number(dice.pick(Object.keys(TYPES)))),
  );
  const compiled = assembleWithGnu(
    board,
    { text: signatures.map(copier).join('\n'), extension: 'c' },
    { flags: ['-O1'] },
  );
  const program = await Program.load(link([readObject(bytesOf(compiled), 'copy.o')], { board }), board);
  for (const [number, sizes] of signatures.entries()) {
    const values = sizes.map((size) => randomBytes(size, dice));
    const expected = new Uint8Array(Buffer.concat(values));
    const [out] = program.enter(`copy${number}`, [new Uint8Array(expected.length), ...values.map(integer)]);
    program.finish();
    expect(program.machine.read(out, expected.length), `sizes ${sizes}`).toEqual(expected);
  }
});

test("the symbols that stand for GNU's files and sections cannot be called", async () => {
  const board = findBoard('avr');
  const object = bytesOf(assembleWithGnu(board, { text: 'void f(void) {}', extension: 'c' }));
  const { machine } = await Program.load(bytesOf(linkWithGnu(board, [object])), board);
  expect(['f', 'input.c', ''].map((name) => machine.symbol(name))).toEqual([0, undefined, undefined]);
});
