// The Cortex-M0+'s cycles against those of rp2040js, another reading of Arm's table.

import { ConsoleLogger, LogLevel, RP2040 } from 'rp2040js';
import { expect, test } from 'vitest';
import { PC } from '../../../emulator/isa/thumb/fields.ts';
import { buildC, buildsFor, C_CALLS, C_FILES, enterC } from '../../../scripts/oracles/compiled-c.ts';
import { disassemble } from '../../assembler/index.ts';
import { CATALOG, Kernel } from '../../catalog/index.ts';
import { findBoard } from '../boards.ts';
import { Dice } from '../dice.testing.ts';
import { Program } from '../program/program.ts';
import { enterSnippet } from './run.testing.ts';
import { enterTrial, loadTrialMachine, trialRowsOf, trialsOf } from './trials.testing.ts';

const BOARD = findBoard('cortex-m0plus');
const TRIALS = 10_000;

/** The only difference in cycles: rp2040js charges nothing for the word of lr in a `push`, or for that of pc in a `pop`. */
const movesLrOrPc = (code) => code[1] === 0xb5 || code[1] === 0xbd;

/** rp2040js overwrites lr before it reads the target. */
const BLX_LR = 0x47f0;

const chip = new RP2040();
chip.logger = new ConsoleLogger(LogLevel.Error);

function copyState(machine, ramBytes) {
  const { registers, flags } = machine.state();
  chip.sram.set(machine.read(BOARD.ram.address, ramBytes));
  chip.core.registers.set(registers);
  chip.core.APSR = flags;
  chip.core.waiting = false;
}

/** Runs one instruction on both, and throws if they go to different places or take different times. */
function stepBoth(machine) {
  const address = chip.core.PC;
  const code = machine.read(address, 2);
  const expected = chip.core.executeInstruction() + Number(movesLrOrPc(code));
  const stop = machine.run(1);
  const { previous, pc } = machine.state();
  if (stop !== 'fault' && previous.cycles === expected && pc === chip.core.PC) return stop;
  const [{ text }] = disassemble(machine.read(address, 4), { board: BOARD, address });
  throw new Error(`${text}: ${stop} at ${pc} after ${previous?.cycles}, not at ${chip.core.PC} after ${expected}`);
}

function expectSameCall({ machine, elf }) {
  for (const { loadAddress, bytes } of elf.segments) {
    if (loadAddress < BOARD.ram.address) chip.flash.set(bytes, loadAddress - BOARD.flash.address);
  }
  copyState(machine, BOARD.ram.bytes);
  while (stepBoth(machine) !== 'returned');
  expect(machine.state().registers[0]).toBe(chip.core.registers[0]);
}

test('random instructions from every row', async () => {
  const machine = await loadTrialMachine(BOARD.cpu);
  const rows = trialRowsOf(BOARD);
  const drawTrial = trialsOf(rows, new Dice(1));
  const seen = new Set();
  for (let count = 0; count < TRIALS; count++) {
    const trial = drawTrial();
    if (trial.instructions[0].word === BLX_LR) continue;
    enterTrial(machine, trial);
    copyState(machine, trial.start[PC] - BOARD.ram.address + 2048);
    stepBoth(machine);
    seen.add(trial.instructions[0].layout.encoding);
  }
  expect(seen.size).toBe(rows.length);
});

test('the system instructions', async () => {
  expectSameCall(await enterSnippet('mrs r0, primask; msr primask, r0; cpsid i; cpsie i; yield', {}, BOARD.name));
});

test.each(buildsFor(BOARD).filter(({ compiler }) => compiler === 'gcc'))(
  'C compiled with $level',
  async ({ level }) => {
    const program = await Program.load(buildC(BOARD, C_FILES, { flags: [level] }).linked(), BOARD);
    for (const call of C_CALLS) {
      enterC(program, call);
      expectSameCall(program);
    }
  },
);

test.each(CATALOG.filter(({ cpu }) => cpu === BOARD.cpu))('$id', async ({ id, cpu }) => {
  const kernel = await Kernel.load(id, { cpu });
  kernel.enter();
  expectSameCall(kernel.program);
});
