// Which bits of the registers and of memory are secret, at any moment of a run.

import { CPUS } from '../../emulator/boards.ts';
import { registerNames } from '../assembler/index.ts';
import { TwiddleError } from '../errors.ts';
import { CheckingMachine, loadCheckers } from '../machine/index.ts';
import { Inspector, readReport } from './inspection.ts';
import { subjectOf, type Checkable, type Subject } from './subject.ts';
import { FIRST_FLOAT_SLOT, flagSlots } from './wording.ts';

const FLOAT_REGISTERS = 32;

/** A set bit is a secret one. */
export interface SecretBits {
  /** Numbered as in a machine's state. */
  readonly registers: readonly number[];
  readonly floatRegisters?: readonly number[];
  /** The names of the secret flags. */
  readonly flags: readonly string[];
}

/** It has a machine of its own, with the run's own layout. Going forwards is cheap, and going back is a short replay. */
export class SecretTracker {
  readonly #subject: Subject;
  readonly #checking: CheckingMachine;

  private constructor(subject: Subject) {
    this.#subject = subject;
    this.#checking = new CheckingMachine(subject.program);
    new Inspector(subject, 0, this.#checking).start(subject.enter(subject.inputs), 0, undefined, true);
  }

  /** It leaves the program's own machine at the start of the call. */
  static async of(target: Checkable): Promise<SecretTracker> {
    await loadCheckers();
    return new SecretTracker(subjectOf(target));
  }

  /** When `position` instructions have run. */
  registersAt(position: number): SecretBits {
    this.#goTo(position);
    const { secretBits } = readReport(this.#checking.report());
    const names = registerNames(CPUS[this.#subject.program.board.cpu].instructionSet);
    const floatRegisters = secretBits.slice(FIRST_FLOAT_SLOT, FIRST_FLOAT_SLOT + FLOAT_REGISTERS);
    return {
      registers: secretBits.slice(0, names.length),
      ...(this.#checking.machine.state().floatRegisters && { floatRegisters }),
      flags: flagSlots(this.#subject).flatMap(([name, slot]) => (secretBits[slot] ? name : [])),
    };
  }

  /** A mask for each byte that `Machine.read` would give. */
  memoryAt(position: number, address: number, bytes: number): Uint8Array {
    this.#goTo(position);
    return this.#checking.secrets(address, this.#checking.machine.read(address, bytes).length);
  }

  #goTo(position: number): void {
    if (!(position >= 0)) throw new TwiddleError('usage', `A position is a number from 0 up, not ${position}.`);
    this.#checking.goTo(Math.min(Math.floor(position), 2 ** 32 - 1));
  }
}
