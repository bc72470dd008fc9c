// Programs with more code than is worth making blocks of, or than the cache holds.

import { expect, test } from 'vitest';
import { loadSnippet } from '../snippet.testing.ts';
import { Race } from './race.testing.ts';

const PIECES = 20_000;
const TURN = 2 * PIECES + 4;

/** Goes r0 times through all the pieces, each of which is a block, and then round one small loop for ever. */
const SOURCE = `cmp r0, r0
  .rept ${PIECES}; add.w r1, r1, r0; beq 1f; nop; 1:; .endr
  subs r0, #1; beq 2f; b.w f
  2: adds r1, #1; b.n 3f; nop; 3: b 2b`;

async function enter(turns) {
  const program = await loadSnippet(SOURCE, { cpu: 'cortex-m3' });
  const race = await Race.between(program, false);
  race.all((machine) => machine.enter(program.addressOf('f'), [{ value: BigInt(turns), bytes: 4 }]));
  /** The share of these instructions that runs in blocks. */
  return (instructions) => {
    const before = race.machines[1].effort().interpreted;
    race.all((machine) => machine.run(instructions));
    return (race.machines[1].effort().interpreted - before) / instructions;
  };
}

test('much code that is only warm stays with the stepper', async () => {
  const run = await enter(30);
  expect(run(25 * TURN)).toBeLessThan(0.1);
});

test('a full cache keeps its blocks, until the program has long moved on', async () => {
  const run = await enter(300);
  run(290 * TURN);
  const share = run(5 * TURN);
  expect(share).toBeGreaterThan(0.75);
  expect(share).toBeLessThan(0.9);
  run(2 ** 25 + 10 * TURN);
  expect(run(TURN)).toBeGreaterThan(0.99);
});
