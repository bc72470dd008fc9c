// Drives an explorer's machines, and publishes what they show as immutable snapshots.

import { positionAfterMacro, type MachineState, type Recording } from '../../library/index.ts';
import type { RunRequest } from './machines.ts';

/** One machine at one moment of its run. */
export interface Side {
  readonly recording: Recording;
  readonly state: MachineState;
}

export interface Snapshot {
  /** Empty until the first request has been run. */
  readonly sides: readonly Side[];
  /** Why the last request could not be run. The sides are then those of the request before it. */
  readonly problem?: string;
}

/** `Machines`, as seen from outside the worker. */
export interface RemoteMachines {
  open(request: RunRequest): Promise<Recording[]>;
  seek(positions: readonly number[]): Promise<MachineState[]>;
}

export const lengthOf = ({ trace }: Recording): number => trace.steps.addresses.length;

export class Runner {
  readonly #connect: () => Promise<RemoteMachines>;
  readonly #listeners = new Set<() => void>();
  #machines?: Promise<RemoteMachines>;
  #snapshot: Snapshot = { sides: [] };
  #recordings: readonly Recording[] = [];
  /** Where each machine should be. One that has finished counts on, so that stepping back undoes stepping. */
  #cursors: readonly number[] = [];
  #request?: RunRequest;
  #problem?: string;
  #isBusy = false;
  #isStale = false;

  constructor(connect: () => Promise<RemoteMachines>) {
    this.#connect = connect;
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly getSnapshot = (): Snapshot => this.#snapshot;

  /** The instructions in the longest run. */
  get length(): number {
    return Math.max(0, ...this.#recordings.map(lengthOf));
  }

  get isAtEnd(): boolean {
    return this.#recordings.every((recording, side) => this.#cursors[side]! >= lengthOf(recording));
  }

  open(request: RunRequest): void {
    this.#request = request;
    void this.#refresh();
  }

  readonly seek = (position: number): void => this.#move(() => position);

  /** Moves one machine, and the others to the same cycle as nearly as they can. */
  seekSide(side: number, position: number): void {
    const cycle = this.#recordings[side]!.trace.steps.cycles[position]!;
    this.#move((_, { trace }, index) =>
      index === side ? position : trace.steps.cycles.findLastIndex((each) => each <= cycle),
    );
  }

  step(instructions: number): void {
    if (instructions < 0 || !this.isAtEnd) this.#move((cursor) => cursor + instructions);
  }

  stepOverMacro(): void {
    this.#move((cursor, { listing, trace }) => Math.max(cursor, positionAfterMacro(listing, trace, cursor)));
  }

  #move(target: (cursor: number, recording: Recording, side: number) => number): void {
    this.#cursors = this.#recordings.map((recording, side) =>
      Math.min(Math.max(target(this.#cursors[side]!, recording, side), 0), this.length),
    );
    void this.#refresh();
  }

  /** Asks the worker for one thing at a time. Whatever was wanted in between is overtaken by the latest wish. */
  async #refresh(): Promise<void> {
    this.#isStale = true;
    if (this.#isBusy) return;
    this.#isBusy = true;
    while (this.#isStale) {
      this.#isStale = false;
      this.#snapshot = await this.#nextSnapshot();
      for (const listener of this.#listeners) listener();
    }
    this.#isBusy = false;
  }

  async #nextSnapshot(): Promise<Snapshot> {
    try {
      const machines = await (this.#machines ??= this.#connect());
      const request = this.#request;
      this.#request = undefined;
      if (request) this.#adopt(await machines.open(request));
      const recordings = this.#recordings;
      const states = await machines.seek(
        recordings.map((each, side) => Math.min(this.#cursors[side]!, lengthOf(each))),
      );
      return {
        sides: recordings.map((recording, side) => ({ recording, state: states[side]! })),
        problem: this.#problem,
      };
    } catch (error) {
      this.#problem = (error as Error).message;
      return { ...this.#snapshot, problem: this.#problem };
    }
  }

  /** With other inputs to the same code, the place in the run is kept, so that their effect can be watched. */
  #adopt(recordings: readonly Recording[]): void {
    const isSameCode = recordings.every(
      ({ id, cpu }, side) => id === this.#recordings[side]?.id && cpu === this.#recordings[side].cpu,
    );
    this.#cursors = isSameCode ? this.#cursors : recordings.map(() => 0);
    this.#recordings = recordings;
    this.#problem = undefined;
  }
}
