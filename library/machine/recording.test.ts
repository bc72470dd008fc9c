// Probes and step logs, in the formats of wasm/abi/twiddle.h.

import { describe, expect, test } from 'vitest';
import { loadSnippet } from './snippet.testing.ts';

const ROUNDS = 60_000;
const NO_REGISTER = 0xff;
const UNREADABLE = 2 ** 31;

const place = ([low, high = NO_REGISTER], memoryBytes = 0, offset = 0) => [
  low | (high << 8) | (memoryBytes << 16),
  offset,
];
const probe = (address, places = [], isAboveLabel = false) => [
  address,
  Number(isAboveLabel),
  places.length,
  ...places.flat(),
];
const mask = (registers) => registers.reduce((sum, number) => sum + 2 ** number, 0);

// Each takes a buffer and a count. It counts down, and stores the count's low byte in the buffer's second.
const TARGETS = [
  {
    cpu: 'cortex-m3',
    source: 'nop\nloop: subs r1, #1\nstrb r1, [r0, #1]\nstored: bne loop\nbx lr',
    pointer: [0],
    counter: [1],
    firstStep: 1,
  },
  {
    cpu: 'avr',
    source: 'movw r30, r24 $ movw r26, r22\nloop: sbiw r26, 1\nstd Z+1, r26\nstored: brne loop\nret',
    pointer: [30, 31],
    counter: [26, 27],
    firstStep: 2,
  },
];

/** Runs to the end. Each hit is a probe's number, its position and cycle from the call's start, and one value. */
function drain(machine, slice) {
  const result = { steps: [], hits: [], stops: [] };
  while (!['returned', 'fault'].includes(result.stops.at(-1))) {
    const { instructions, cycles } = machine.state();
    result.stops.push(machine.run(slice));
    const { steps, probes } = machine.logs();
    for (let at = 0; at < steps.length; at += 6)
      result.steps.push([steps[at], steps[at + 1], steps[at + 2], steps[at + 3]]);
    for (let at = 0; at < probes.length; at += 4) {
      result.hits.push([probes[at], instructions + probes[at + 1], cycles + probes[at + 2], probes[at + 3]]);
    }
  }
  return result;
}

describe.each(TARGETS)('on the $cpu', ({ cpu, source, pointer, counter, firstStep }) => {
  async function record(rounds, probesOf, { logsSteps = true, maxCycles } = {}) {
    const program = await loadSnippet(source, { cpu });
    program.enter('f', [new Uint8Array(2), { value: BigInt(rounds), bytes: 2 }], { maxCycles });
    const [f, loop, stored] = ['f', 'loop', 'stored'].map((name) => program.addressOf(name));
    program.machine.record(Uint32Array.from(probesOf({ f, loop, stored }).flat()), logsSteps);
    return { machine: program.machine, loop };
  }

  const twoProbes = ({ loop, stored }) => [probe(stored, [place(pointer, 1, 1)]), probe(loop, [place(counter)])];

  test('nothing is lost or repeated where a log fills', async () => {
    const { machine, loop } = await record(ROUNDS, twoProbes);
    const { steps, hits, stops } = drain(machine, Infinity);
    expect(stops.filter((stop) => stop === 'log-full').length).toBeGreaterThan(2);

    const cycleAt = [0];
    for (const [, cycles] of steps) cycleAt.push(cycleAt.at(-1) + cycles);
    expect(machine.state()).toMatchObject({ instructions: steps.length, cycles: cycleAt.at(-1) });
    expect(steps.slice(firstStep, -1).findIndex(([address], step) => address !== loop + 2 * (step % 3))).toBe(-1);

    const expectedHit = (index) => {
      const round = Math.floor(index / 2);
      const position = firstStep + 3 * round + 2 * (index % 2);
      const [number, value] = index % 2 === 0 ? [1, ROUNDS - round] : [0, (ROUNDS - round - 1) % 256];
      return [number, position, cycleAt[position], value];
    };
    expect(hits.length).toBe(2 * ROUNDS);
    expect(hits.find((hit, index) => expectedHit(index).some((word, at) => word !== hit[at]))).toBeUndefined();
  });

  test('probes alone fill the log too', async () => {
    const { machine } = await record(ROUNDS, twoProbes, { logsSteps: false });
    const { steps, hits, stops } = drain(machine, Infinity);
    expect([steps.length, hits.length, stops]).toEqual([0, 2 * ROUNDS, ['log-full', 'returned']]);
  });

  test('single steps log what one run does', async () => {
    const [whole, stepped] = [await record(5, twoProbes), await record(5, twoProbes)];
    const { steps, hits } = drain(whole.machine, Infinity);
    expect(drain(stepped.machine, 1)).toMatchObject({ steps, hits });
  });

  test('a step names the registers that it read and wrote', async () => {
    const { steps } = drain((await record(1, () => [])).machine, Infinity);
    expect(steps.slice(firstStep, firstStep + 3).map((step) => step.slice(2))).toEqual([
      [mask(counter), mask(counter)],
      [mask([...pointer, counter[0]]), 0],
      [0, 0],
    ]);
  });

  test('probes fire in their order, at the entry too, and one above a label only in sequence', async () => {
    const places = [place(counter)];
    const probes = ({ f, loop }) => [probe(loop, places, true), probe(loop, places), probe(f, places)];
    const { hits } = drain((await record(3, probes)).machine, Infinity);
    expect(hits.map(([number]) => number)).toEqual([2, 0, 1, 1, 1]);
  });

  test('a probe of unmapped memory is marked, and is no fault', async () => {
    const { machine } = await record(1, ({ stored }) => [probe(stored, [place(pointer, 4, 0x1000_0000)])]);
    const { hits, stops } = drain(machine, Infinity);
    expect([hits.map(([number]) => number), stops]).toEqual([[UNREADABLE], ['returned']]);
  });

  test('an instruction that faults is not logged, nor is the replay that undoes it', async () => {
    const { machine } = await record(ROUNDS, twoProbes, { maxCycles: 100 });
    const { steps, stops } = drain(machine, Infinity);
    expect([steps.length, stops]).toEqual([machine.state().instructions, ['fault']]);
  });

  test('seeking ends the recording', async () => {
    const { machine } = await record(5, twoProbes);
    machine.run(4);
    machine.seek(2);
    expect(drain(machine, Infinity)).toEqual({ steps: [], hits: [], stops: ['returned'] });
  });
});
