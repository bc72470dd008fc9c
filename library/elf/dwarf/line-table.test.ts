import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LineTable } from './line-table.ts';

const text = (string) => [...Buffer.from(string), 0];
const word = (value) => [0, 8, 16, 24].map((shift) => (value >>> shift) & 0xff);
const counted = (bytes) => [...word(bytes.length), ...bytes];

/** Two-byte instructions, a line base of -5 and a range of 14, and twelve standard opcodes. */
const PARAMETERS = [2, 1, 1, 0xfb, 14, 13, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1];
const HEADERS = {
  4: [4, 0, ...counted([...PARAMETERS, ...text('src'), 0, ...text('a.c'), 1, 0, 0, ...text('/b.h'), 1, 0, 0, 0])],
  5: [
    ...[5, 0, 4, 0],
    ...counted([
      ...[...PARAMETERS, 1, 1, 0x08, 2, ...text('/home'), ...text('src')],
      ...[2, 1, 0x1f, 2, 0x0b, 3, ...word(0), 0, ...word(0), 1, ...word(4), 1],
    ]),
  ],
};
const setAddress = (address) => [0, 5, 2, ...word(address)];
const special = (instructions, lines) => 13 + 14 * instructions + lines + 5;
const advanceLine = (lines) => [3, lines & 0x7f];
const setFile = (file) => [4, file];
const endAfter = (instructions) => [2, instructions, 0, 1, 1];
const PROGRAM = [
  ...[...setAddress(0x100), ...advanceLine(40), special(0, 0), special(0, 1)],
  ...[...setFile(2), ...advanceLine(-30), special(2, -2), ...endAfter(1)],
];

const unit = (version, program = PROGRAM) => Uint8Array.from(counted([...HEADERS[version], ...program]));

function tableOf(bytes) {
  const contents = { '.debug_line': bytes, '.debug_line_str': Uint8Array.from([...text('a.c'), ...text('/b.h')]) };
  const sections = Object.entries(contents).map(([name, bytes]) => ({ name, bytes, flags: {} }));
  return new LineTable({ sections, symbols: [] });
}

test.each([4, 5])('DWARF %i gives each address the last row at or before it', (version) => {
  const table = tableOf(unit(version));
  expect([0xff, 0x100, 0x103, 0x104, 0x106].map((address) => table.lineAt(address))).toEqual([
    undefined,
    { file: 'src/a.c', line: 42 },
    { file: 'src/a.c', line: 42 },
    { file: '/b.h', line: 10 },
    undefined,
  ]);
});

test.each([
  [Uint8Array.from(counted([6, 0])), /DWARF 6/],
  [Uint8Array.from(word(-1)), /64-bit DWARF/],
  [unit(4).subarray(0, 30), /ends too early/],
  [unit(4, Array(500_000).fill(special(1, 0))), /limit of 500,000/],
])('damage %# is told, and spares the units before it', (damaged, message) => {
  const table = tableOf(Buffer.concat([unit(5), damaged]));
  expect(table.lineAt(0x100).line).toBe(42);
  expect(table.advice).toMatch(message);
});

test.each([4, 5])('corrupt DWARF %i gives a line or none', (version) => {
  const original = unit(version);
  const changes = fc.array(fc.tuple(fc.noBias(fc.nat(original.length - 1)), fc.nat(255)), { maxLength: 4 });
  const property = fc.property(changes, (pairs) => {
    const bytes = original.slice();
    for (const [index, value] of pairs) bytes[index] = value;
    expect(tableOf(bytes).lineAt(0x100)?.line ?? 1).toBeGreaterThan(0);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
