import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { PC } from '../../../emulator/isa/thumb/fields.ts';
import { Unicorn } from '../../../scripts/oracles/unicorn.ts';
import { disassemble, registerNames } from '../../assembler/index.ts';
import { hex } from '../../hex.ts';
import { Dice } from '../dice.testing.ts';
import {
  DATA,
  DATA_WORDS,
  FLAGS,
  FPSCR,
  SINGLES,
  STATE_WORDS,
  TRIAL_RAM,
  enterTrial,
  loadTrialMachine,
  trialRowsOf,
  trialsOf,
} from './trials.testing.ts';

const INSTRUCTIONS = 1_000_000;
const LEAST_RUNS_OF_A_ROW = 300;
const BATCH_TRIALS = 20_000;

/** Inside an IT block, Unicorn's xPSR does not show the block's progress. What runs and what is skipped does. */
const IT_BITS = 0x0600fc00;

let unicorn;
beforeAll(async () => (unicorn = await Unicorn.build()));
afterAll(() => unicorn?.remove());

/** Each trial uses these again, since making a typed array takes longer than all the rest. */
const SNAPSHOTS = Array.from({ length: 8 }, () => {
  const words = new Uint32Array(STATE_WORDS);
  return { words, data: new Uint8Array(words.buffer, 4 * DATA) };
});
const NO_FLOATS = new Uint32Array(32);

function addSnapshot(states, machine, { registers, flags, floatRegisters = NO_FLOATS, fpscr = 0 }, dataAddress) {
  const { words, data } = SNAPSHOTS[states.length];
  words.set(registers);
  words[FLAGS] = flags;
  words.set(floatRegisters, SINGLES);
  words[FPSCR] = fpscr;
  data.set(machine.view(dataAddress, 4 * DATA_WORDS));
  states.push(words);
}

/** The instructions that are not skipped, and our states before each of them and at the end. */
function runTrial(machine, trial) {
  const { dataAddress, instructions } = trial;
  enterTrial(machine, trial);
  const executed = [];
  const states = [];
  addSnapshot(states, machine, machine.state(), dataAddress);
  for (const instruction of instructions) {
    machine.run(1);
    const state = machine.state();
    if (!state.fault && state.previous.terms.some(({ reason }) => reason === 'skipped')) states.pop();
    else executed.push(instruction);
    addSnapshot(states, machine, state, dataAddress);
    if (state.fault) return { executed, states, fault: state.fault };
  }
  return { executed, states };
}

function isSame(ours, theirs, ignoredFlags) {
  for (let index = 0; index < ours.length; index++) {
    const difference = ours[index] ^ theirs[index];
    if (difference !== 0 && (index !== FLAGS || (difference & ~ignoredFlags) !== 0)) return false;
  }
  return true;
}

function describeDivergence(board, trial, { executed, states, fault }, expected, step) {
  const listing = disassemble(trial.code, { board, address: trial.start[PC] })
    .slice(0, trial.instructions.length)
    .map(({ address, text }) => `${address === executed[step - 1]?.address ? '>' : ' '} ${hex(address)}  ${text}`);
  const data = Array.from({ length: DATA_WORDS }, (_, index) => hex(trial.dataAddress + 4 * index));
  const row = (...cells) => cells.map((cell) => cell.padEnd(12)).join('');
  const singles = Array.from({ length: 32 }, (_, number) => `s${number}`);
  const table = [...registerNames('thumb'), 'xpsr', ...singles, 'fpscr', ...data].map((name, index) => {
    const words = [states[step - 1], states[step], expected[step]].map((state) => (state ? hex(state[index], 8) : '-'));
    return row(name, ...words, words[1] === words[2] ? '' : 'differs');
  });
  const title = fault ? `We stop with the fault ${fault.kind}:` : 'We differ from Unicorn:';
  return [title, ...listing, row('', 'before', 'ours', 'Unicorn'), ...table].join('\n');
}

/** Throws at the first difference, and otherwise returns the instructions that ran. */
function compare(machine, trial, expected) {
  const run = runTrial(machine, trial);
  const last = run.states.length - 1;
  const step = run.states.findIndex(
    (state, index) => !expected[index] || !isSame(state, expected[index], index < last ? IT_BITS : 0),
  );
  if (step < 0 && !run.fault && expected.length === run.states.length) return run.executed;
  throw new Error(describeDivergence(machine.board, trial, run, expected, step < 0 ? last : step));
}

// Fourteen conditions have fifteen patterns of `it` each, and `al` has one of each length.
describe.each([
  { cpu: 'cortex-m3', itPatterns: 14 * 15 + 4 },
  { cpu: 'cortex-m4', itPatterns: 14 * 15 + 4 },
  { cpu: 'cortex-m0plus', itPatterns: 0 },
])('$cpu', ({ cpu, itPatterns }) => {
  test('a million random instructions, from every row of the table, do what they do in Unicorn', async () => {
    const machine = await loadTrialMachine(cpu);
    const rows = trialRowsOf(machine.board);
    const drawTrial = trialsOf(rows, new Dice(1));
    const runs = new Map(rows.map((row) => [row, 0]));
    const itWords = new Set();

    for (let count = 0; count < INSTRUCTIONS;) {
      const trials = Array.from({ length: BATCH_TRIALS }, drawTrial);
      const expected = unicorn.run(cpu, TRIAL_RAM, trials);
      for (const [index, trial] of trials.entries()) {
        for (const { layout, word } of compare(machine, trial, expected[index])) {
          runs.set(layout.encoding, runs.get(layout.encoding) + 1);
          if (layout.encoding.op === 'it') itWords.add(word);
          count++;
        }
      }
    }

    const neglected = rows.filter((row) => runs.get(row) < LEAST_RUNS_OF_A_ROW);
    expect(neglected.map(({ syntax, bits }) => `${syntax}: ${bits}`)).toEqual([]);
    expect(itWords.size).toBe(itPatterns);
  });
});
