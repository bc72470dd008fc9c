import { describe, expect, test } from 'vitest';
import { isEnding, MOST_WATCHES } from '../index.ts';
import { loadSnippet } from '../snippet.testing.ts';
import { copiesOf } from './race.testing.ts';

const [LOADS, STORES] = [1, 2];
const STEP_WORDS = 6;

// Each goes round a buffer many times, and touches the stack too.
const SOURCES = {
  'cortex-m3': `movs r1, #20
    1: movs r2, #0
    2: ldr r3, [r0, r2]; adds r3, r1; tst r3, #1; it ne; strhne r3, [r0, r2]
    add r12, r0, r2; push {r1, r2}; ldm r0, {r1, r2}; strb r1, [r12, #5]; pop {r1, r2}
    adds r2, #4; cmp r2, #200; bne 2b; subs r1, #1; bne 1b; bx lr`,
  avr: `ldi r18, 20
    1: movw r30, r24 $ ldi r19, 100
    2: ld r0, Z+ $ add r0, r18 $ push r0 $ std Z+4, r0 $ pop r0 $ dec r19 $ brne 2b $ dec r18 $ brne 1b $ ret`,
};

/** Records from the start to the end, and gives `read` the logs of each run and the moment when it began. */
function replay(machine, start, read) {
  machine.seek(0);
  start();
  const hits = [];
  for (let stop = 'paused'; !isEnding(stop);) {
    const before = machine.state();
    stop = machine.run(3000);
    hits.push(...read(machine.logs(), before));
  }
  return hits;
}

function* hitsInSteps(watches, { steps }, { instructions, cycles }) {
  for (let at = 0; at < steps.length; at += STEP_WORDS) {
    instructions++;
    cycles += steps[at + 1];
    const [lowest, sizes] = steps.subarray(at + 4);
    for (const [number, [address, bytes, ways]] of watches.entries()) {
      const reach = Math.max(ways & LOADS ? sizes & 0xffff : 0, ways & STORES ? sizes >> 16 : 0);
      if (reach > 0 && lowest < address + bytes && address < lowest + reach)
        yield `${number} ${instructions} ${cycles}`;
    }
  }
}

function* hitsInProbes({ probes }, { instructions, cycles }) {
  for (let at = 0; at < probes.length; at += 3)
    yield `${probes[at]} ${instructions + probes[at + 1]} ${cycles + probes[at + 2]}`;
}

describe.each(Object.entries(SOURCES))('watchpoints on the %s', (cpu, source) => {
  test('are hit at every speed where the step log says, also after blocks were made without them', async () => {
    const programs = await copiesOf(await loadSnippet(source, { cpu }));
    const machines = programs.map(({ machine }) => machine);
    for (const program of programs) program.enter('f', [new Uint8Array(256)]);
    for (const machine of machines) machine.finish();
    const [buffer] = machines[0].entered.buffers;
    const { sp, stackBytes } = machines[0].state();

    const expectHits = (...watches) => {
      const logSteps = () => machines[0].record(new Uint32Array(), true);
      const expected = replay(machines[0], logSteps, (logs, before) => hitsInSteps(watches, logs, before));
      for (const machine of machines) {
        const watch = () => {
          machine.record(new Uint32Array(), false);
          machine.watch(Uint32Array.from(watches.flat()));
        };
        expect(replay(machine, watch, hitsInProbes).join()).toBe(expected.join());
      }
      return new Set(expected.map((hit) => Number.parseInt(hit)));
    };
    expect(expectHits([buffer + 41, 1, STORES], [buffer + 6, 7, LOADS])).toEqual(new Set([0, 1]));
    expect(expectHits([sp - stackBytes + 1, 1, LOADS | STORES], [buffer + 41, 1, LOADS])).toEqual(new Set([0, 1]));

    const before = machines[2].effort().translated;
    expect(expectHits([buffer + 250, 4, LOADS | STORES])).toEqual(new Set());
    expect(machines[2].effort().translated - before).toBeGreaterThan(machines[2].state().instructions / 2);
  });

  test('are limited in number', async () => {
    const program = await loadSnippet(source, { cpu });
    program.enter('f', []);
    expect(() => program.machine.watch(new Uint32Array(3 * (MOST_WATCHES + 1)))).toThrow('number of watchpoints');
  });
});
