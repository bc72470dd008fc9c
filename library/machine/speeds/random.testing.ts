// For tests: seeded random programs at each speed. A block is built with one run's values at hand, so each program is
// run again with others.

import { expect } from 'vitest';
import type { Board } from '../../../emulator/boards.ts';
import { featuresOf } from '../../../emulator/isa/features.ts';
import { PC, SP } from '../../../emulator/isa/thumb/fields.ts';
import { disassemble } from '../../assembler/index.ts';
import { ROWS } from '../avr/fragments.testing.ts';
import { randomProgram } from '../avr/random-program.testing.ts';
import { Dice } from '../dice.testing.ts';
import type { Machine } from '../machine.ts';
import { loadRawCode, randomBytes } from '../raw-code.testing.ts';
import { loadSequences } from '../thumb/sequences.testing.ts';
import { enterTrial, loadTrialMachine, TRIAL_RAM, trialRowsOf, trialsOf, type Trial } from '../thumb/trials.testing.ts';
import { atEachSpeed, Race } from './race.testing.ts';

const RUNS = 4;

/** The stepper takes the first instruction after the host has set a register, and a call's first use of the FPU. */
const LEAD_INS = { 'nop; nop': [0x00, 0xbf, 0x00, 0xbf], 'vmov.f32 s0, s0': [0xb0, 0xee, 0x40, 0x0a] };

function withLeadIn(trial: Trial, { cpu }: Board): Trial {
  const leadIn = LEAD_INS[cpu === 'cortex-m4' ? 'vmov.f32 s0, s0' : 'nop; nop'];
  const start = trial.start.with(PC, trial.start[PC]! - leadIn.length);
  return { ...trial, start, code: Uint8Array.of(...leadIn, ...trial.code) };
}

/** Other flags, and other values in some registers. One that was a pointer then leads elsewhere, or to a fault. */
function disturbance(dice: Dice, registers: readonly number[]): (machine: Machine) => void {
  const flags = dice.word();
  const changes = registers.flatMap((value, number) =>
    number !== SP && number < PC && dice.oneIn(6)
      ? [[number, dice.oneIn(2) ? dice.word() : value + dice.below(8)] as const]
      : [],
  );
  return (machine) => {
    machine.setRegister('flags', flags);
    for (const [number, value] of changes) machine.setRegister(number, value);
  };
}

/** Every Thumb encoding, alone and in IT blocks, in RAM that held other code a moment ago. */
export async function raceTrials(board: Board, seed: number, count: number): Promise<void> {
  const dice = new Dice(seed);
  const draw = trialsOf(trialRowsOf(board), dice);
  const race = new Race(await atEachSpeed((pace) => loadTrialMachine(board.cpu, pace)));
  race.watched = TRIAL_RAM;
  for (let index = 0; index < count; index++) {
    const trial = withLeadIn(draw(), board);
    const listing = disassemble(trial.code, { board, address: trial.start[PC]! })
      .map(({ text }) => text)
      .join('; ');
    for (let run = 0; run < RUNS; run++) {
      const disturb = run < 2 ? undefined : disturbance(dice, [...trial.start]);
      race.all((machine) => {
        enterTrial(machine, trial);
        disturb?.(machine);
        return machine.run(8);
      }, listing);
    }
  }
  race.expectSpeedsUsed(2 * count);
}

/** Sequences that stress the timing rules. */
export async function raceSequences(board: Board, seed: number, count: number): Promise<void> {
  const dice = new Dice(seed);
  const { program, sequences } = await loadSequences(board, seed, count);
  const race = await Race.between(program);
  race.watched = { ...board.ram, bytes: Math.min(board.ram.bytes, 2 ** 17) };
  for (const [index, { registers }] of sequences.entries()) {
    for (let run = 0; run < RUNS; run++) {
      const disturb = run < 2 ? undefined : disturbance(dice, registers);
      // Each ends at a breakpoint, and the fault keeps the cost of the instruction before it.
      race.all((machine) => {
        machine.enter(registers[PC]!, []);
        for (let number = 0; number < PC; number++) machine.setRegister(number, registers[number]!);
        disturb?.(machine);
        return machine.run(1000);
      }, `in sequence ${index}`);
    }
  }
  race.expectSpeedsUsed(10 * count);
}

/** A program that fills an AVR's flash with every encoding. */
export async function raceAvrProgram(board: Board, seed: number): Promise<void> {
  const dice = new Dice(seed);
  const rows = ROWS.filter(
    ({ encoding: { op, needs } }) => featuresOf(board).includes(needs) && !['spm', 'sleep', 'breakpoint'].includes(op),
  );
  const { flash, entry } = randomProgram(board, rows, dice);
  const race = await Race.between(await loadRawCode(flash, board));
  for (let run = 0; run < RUNS; run++) {
    const [ram, registers] = [randomBytes(board.ram.bytes - 8, dice), randomBytes(33, dice)];
    race.all((machine) => {
      machine.enter(entry, []);
      machine.write(board.ram.address, ram);
      for (const [number, value] of registers.entries()) machine.setRegister(number < 32 ? number : 'flags', value);
    });
    expect(race.finish(() => 1 + dice.below(run === 0 ? 2000 : 200))).toBe('returned');
  }
  race.expectSpeedsUsed(board.flash.bytes / 24);
}
