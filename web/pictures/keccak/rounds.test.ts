import { beforeAll, describe, expect, test } from 'vitest';
import { Kernel, record, reference } from '../../../library/index.ts';
import { KINDS, rotationsIn, slotFor, talliesOf } from './instructions.ts';
import { firstMistake, LANE_STEPS, latestWord, PLACES, roundAt, roundsOf, routeOf, slotOf } from './rounds.ts';

const { keccak } = reference;
const sixTimes = (counts) => Array(6).fill(counts).flat();

describe.each([
  ['baseline', sixTimes([47, 47, 47, 47]), 9],
  ['grouped', sixTimes([47, 47, 47, 47]), 6],
  ['lazy-3of4', sixTimes([0, 3, 3, 50]), 6],
  ['lazy', [0, ...Array(22).fill(3), 50], 6],
])('%s', (variant, rotations, cyclesForFiveLoads) => {
  let recording;
  let rounds;
  beforeAll(async () => {
    recording = record(await Kernel.load(`keccak/permute/${variant}`, { cpu: 'cortex-m3' }));
    rounds = roundsOf(recording.trace);
  });

  test('names every word after every step, as the reference has it', () => {
    let state = keccak.fromBytes(recording.inputs.state);
    expect(rounds.map(({ index }) => index)).toEqual([...Array(24).keys()]);
    for (const { index, after } of rounds) {
      for (const step of LANE_STEPS) {
        if (step !== 'load') state = keccak[step](state, index);
        expect(
          Array.from(after[step], (word) => word?.value),
          `${step} ${index}`,
        ).toEqual(keccak.interleave(state));
      }
    }
    expect(firstMistake(rounds)).toBeUndefined();
  });

  test('names the parities, and what theta adds', () => {
    for (const { after } of rounds) {
      const sums = Array(10).fill(0);
      for (const slot of PLACES.keys()) {
        sums[slot % 10] = (sums[slot % 10] ^ after.load[slot].value) >>> 0;
        expect((after.load[slot].value ^ after.theta[slot].value) >>> 0).toBe(after.effect[slot % 10].value);
      }
      expect(after.parity.slice(0, 10).map(({ value }) => value)).toEqual(sums);
    }
  });

  test('follows a word along the same route from either end', () => {
    const { after } = rounds[1];
    const ones = ({ value }) => value.toString(2).replaceAll('0', '').length;
    for (const word of after.theta) {
      const route = routeOf(word);
      const moved = after.pi[slotOf(route.pi)];
      expect([ones(moved), routeOf(moved)]).toEqual([ones(word), route]);
    }
  });

  test('spends these instructions on rotating', () => {
    expect(rounds.map((round) => rotationsIn(recording, round).length)).toEqual(rotations);
  });

  test(`loads a column in ${cyclesForFiveLoads} cycles, and every cycle is tallied once`, () => {
    const { start, words } = rounds[0];
    const loads = words.slice(0, 5).map(({ position }) => slotFor(recording, position - 1));
    expect(loads.reduce((sum, { cost }) => sum + cost, 0)).toBe(cyclesForFiveLoads);
    expect(loads[1]).toMatchObject({ phases: ['address', 'data'], firstCycle: loads[0].firstCycle + 1 });

    const { cycles } = recording.trace.steps;
    const tallies = talliesOf(recording, rounds);
    const total = KINDS.reduce((sum, kind) => sum + tallies[kind].cycles.at(-1), 0);
    expect(total).toBe(cycles[rounds[23].end] - cycles[start]);
  });

  test('stays with a round until the next has begun', () => {
    const { trace } = recording;
    const positions = [0, rounds[0].end, rounds[1].start + 1, recording.end.position];
    expect(positions.map((position) => roundAt(trace, position).index)).toEqual([0, 0, 1, 23]);
    expect(latestWord(rounds[0], rounds[0].end)).toMatchObject({ step: 'iota', half: 0 });
  });
});

test('a word with coordinates outside the state is left out', () => {
  const moment = { position: 0, cycle: 0 };
  const keys = [
    { x: 5, y: 0, half: 0 },
    { x: 0, y: 0, half: 2 },
    { y: 1, half: 0 },
    { x: 4, y: 4, half: 1, pending: 1 },
  ];
  const [round] = roundsOf({
    steps: { addresses: [] },
    regions: [
      { kind: 'round', keys: {}, start: moment, parent: -1 },
      ...keys.map((each) => ({ kind: 'theta', keys: each, start: moment, parent: 0 })),
    ],
    values: keys.map((_, index) => ({ ...moment, name: 'after_theta', value: 0x8000_0001n, region: index + 1 })),
  });
  expect(round.words).toMatchObject([{ x: 4, y: 4, half: 1, value: 3 }]);
  expect(firstMistake(round.permutation)).toBeUndefined();
});
