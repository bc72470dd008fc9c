import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { file } from '../../node/cli.testing.ts';

// A wrong rounding at one value in 3329 could pass many key exchanges, so the host tries all against true division.
const PROGRAM = `
#include <stdio.h>
#include "native/schemes/ml-kem/encoding.h"

int main(void) {
  unsigned tried = 0, wrong = 0;
  for (int x = -9 * Q; x <= 9 * Q; x++, tried++) {
    const unsigned residue = (x % Q + Q) % Q;
    wrong += canonical(x) != residue;
    for (unsigned bits = 1; bits <= 11 && x >= -4 * Q && x <= 4 * Q; bits++) {
      wrong += low_bits(compress(x, bits), bits) != low_bits(((residue << bits) + Q / 2) / Q, bits);
    }
  }
  printf("%u tried, %u wrong", tried, wrong);
}`;

test('ML-KEM reduces and compresses every value in range as division would', () => {
  const source = file('encoding.c', PROGRAM);
  execFileSync('gcc', ['-I.', '-DRANK=2', source, '-o', `${source}.out`]);
  expect(execFileSync(`${source}.out`, { encoding: 'utf8' })).toBe(`${18 * 3329 + 1} tried, 0 wrong`);
});
