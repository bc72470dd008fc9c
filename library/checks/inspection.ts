// Runs a subject under the emulator's checkers, and reads what they report.

import { AREA_KINDS, CAUSES } from '../../emulator/checks/protocol.ts';
import type { Data } from '../catalog/index.ts';
import { TwiddleError } from '../errors.ts';
import { CheckingMachine, type EnteredCall, type MachineState, type Program } from '../machine/index.ts';
import { layOut, returnedIn, type Layout } from './layout.ts';
import type { Subject } from './subject.ts';
import { Watches } from './watches.ts';

/** Tried in turn, until the stack fits too. Powers of two keep the buffers as aligned as they were. */
const GAPS = [4096, 1024, 256, 64, 8, 0];

const FOLLOWED = [undefined, 'secret', 'undefined'] as const;
const LAST_POSITION = 2 ** 32 - 1;

export interface Site {
  readonly address: number;
  readonly position: number;
}

/** A finding as the emulator gives it. wasm/abi/checks.h says what the numbers mean. */
export interface Sighting extends Site {
  readonly cause: (typeof CAUSES)[number];
  readonly count: number;
  readonly subject: number;
  readonly value: bigint;
  readonly detail: number;
  readonly origin: number;
  readonly way: readonly Site[];
}

export interface Peak {
  readonly count: number;
  readonly least: bigint;
  readonly greatest: bigint;
}

export interface Readings {
  /** By slot. */
  readonly secretBits: readonly number[];
  /** By tally. The last is that of the listed sums. */
  readonly peaks: readonly Peak[];
  readonly sightings: readonly Sighting[];
}

export interface Inspected extends Readings {
  readonly layout: Layout;
  readonly state: MachineState;
}

export interface Pass {
  /** Records the way that these values take. */
  readonly follows?: (typeof FOLLOWED)[number];
  readonly until?: number;
  readonly onSlice?: (position: number) => void;
}

export function readReport(words: Uint32Array): Readings {
  let offset = 0;
  const word = (): number => words[offset++]!;
  const wide = (): bigint => BigInt(word()) + (BigInt(word() | 0) << 32n);
  const list = <Item>(read: () => Item): Item[] => Array.from({ length: word() }, read);
  const site = (): Site => ({ address: word(), position: word() });
  return {
    secretBits: list(word),
    peaks: list(() => ({ count: word(), least: wide(), greatest: wide() })),
    sightings: list(() => ({
      cause: CAUSES[word()]!,
      ...site(),
      count: word(),
      subject: word(),
      value: wide(),
      detail: word(),
      origin: word(),
      way: list(site),
    })),
  };
}

const list = (items: readonly (number | number[])[]): number[] => [items.length, ...items.flat()];

/** Making a machine takes longer than checking a small kernel. */
const machines = new WeakMap<Program, CheckingMachine>();

export class Inspector {
  readonly subject: Subject;
  readonly watches: Watches;
  readonly checking: CheckingMachine;
  readonly #signed: number;
  #gaps = GAPS;

  constructor(subject: Subject, signed = 0, checking = machines.get(subject.program)) {
    this.subject = subject;
    this.watches = new Watches(subject);
    this.checking = checking ?? new CheckingMachine(subject.program);
    this.#signed = signed;
    if (!checking) machines.set(subject.program, this.checking);
  }

  /** Stops at the call's first instruction. */
  start(call: EnteredCall, gap: number, follows: Pass['follows'], keepsHistory = false): Layout {
    const { subject } = this;
    const layout = layOut(subject, call, this.checking.machine, gap);
    const { registers, isDeclared } = returnedIn(subject);
    const isSecretNumber = (index: number): boolean =>
      subject.roles[index]!.isSecret && !subject.roles[index]!.symbol && !(call.args[index] instanceof Uint8Array);
    const head = [
      ...[FOLLOWED.indexOf(follows), Number(keepsHistory), this.#signed, Number(isDeclared)],
      ...list([...call.args.keys()].filter(isSecretNumber)),
      ...list(registers),
      ...list(layout.areas.map(({ address, bytes, kind }) => [address, bytes, AREA_KINDS.indexOf(kind)])),
      ...list(layout.results.map(({ address, bytes }) => [address, bytes])),
    ];
    const plan = new Uint32Array(head.length + this.watches.words.length);
    plan.set(head);
    plan.set(this.watches.words, head.length);
    this.checking.start(plan);
    return layout;
  }

  inspect(inputs: Data, pass: Pass = {}): Inspected {
    const call = this.subject.enter(inputs);
    for (; ; this.#gaps = this.#gaps.slice(1)) {
      const isLastChance = this.#gaps.length === 1 || call.buffers.length === 0;
      try {
        const inspected = this.#inspectWith(call, this.#gaps[0]!, pass);
        if (isLastChance || inspected.state.fault?.kind !== 'stack-overflow') return inspected;
      } catch (error) {
        if (isLastChance || !(error instanceof TwiddleError && error.kind === 'layout')) throw error;
      }
    }
  }

  #inspectWith(call: EnteredCall, gap: number, { follows, until, onSlice }: Pass): Inspected {
    const layout = this.start(call, gap, follows);
    const stop = this.checking.goTo(until ?? LAST_POSITION, onSlice);
    const { name } = this.subject;
    if (stop === 'halted') {
      throw new TwiddleError('usage', `${name} takes an interrupt or exits, which the checkers cannot follow.`);
    }
    if (stop === 'paused' && until === undefined) {
      throw new TwiddleError(
        'usage',
        `${name} runs for more than the ${LAST_POSITION} instructions that can be checked.`,
      );
    }
    return { ...readReport(this.checking.report()), layout, state: this.checking.machine.state() };
  }
}
