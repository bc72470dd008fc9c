// For tests: one program at each speed, to be driven alike and compared with the stepper.

import { expect } from 'vitest';
import type { AddressRange } from '../../../emulator/boards.ts';
import { SPEEDS } from '../../../emulator/protocol.ts';
import type { Pace } from '../engine.ts';
import { isEnding, type Machine, type Stop } from '../machine.ts';
import { Program } from '../program/program.ts';

export function atEachSpeed<Loaded>(load: (pace: Pace) => Promise<Loaded>, isEager = true): Promise<Loaded[]> {
  return Promise.all(SPEEDS.map((speed) => load({ speed, isEager })));
}

export function copiesOf({ bytes, board }: Program, isEager = true): Promise<Program[]> {
  return atEachSpeed((pace) => Program.load(bytes, board, undefined, [], pace), isEager);
}

export class Race {
  /** By speed, so the stepper's is the first. */
  readonly machines: readonly Machine[];
  /** The memory to compare. By default, the board's RAM. */
  watched: AddressRange;

  constructor(machines: readonly Machine[]) {
    this.machines = machines;
    this.watched = machines[0]!.board.ram;
  }

  static async between(program: Program, isEager = true): Promise<Race> {
    return new Race((await copiesOf(program, isEager)).map(({ machine }) => machine));
  }

  /** Does the same to each machine, and expects the same answer and the same state after it. */
  all<Answer>(action: (machine: Machine, index: number) => Answer, context?: string): Answer {
    const [expected, ...others] = this.machines.map((machine, index) => ({
      answer: action(machine, index),
      state: machine.state(),
      console: machine.console(),
      memory: Buffer.from(machine.read(this.watched.address, this.watched.bytes).buffer),
    }));
    for (const [index, { memory, ...other }] of others.entries()) {
      const firstChange = memory.equals(expected!.memory)
        ? -1
        : memory.findIndex((byte, at) => byte !== expected!.memory[at]);
      const label = `${SPEEDS[index + 1]} ${context ?? ''}`;
      expect({ ...other, memory: firstChange }, label).toEqual({ ...expected, memory: -1 });
    }
    return expected!.answer;
  }

  /** Runs to the end, comparing after each stride. */
  finish(stride: () => number): Stop {
    for (;;) {
      const instructions = stride();
      const stop = this.all((machine) => machine.run(instructions));
      if (isEnding(stop)) return stop;
    }
  }

  /** Blocks that always gave way to the stepper would agree with it too. */
  expectSpeedsUsed(instructions: number): void {
    expect(this.machines[0]!.effort()).toEqual({ interpreted: 0, translated: 0 });
    expect(this.machines[1]!.effort().interpreted).toBeGreaterThan(instructions);
    expect(this.machines[1]!.effort().translated).toBe(0);
    expect(this.machines[2]!.effort().translated).toBeGreaterThan(instructions);
  }
}
