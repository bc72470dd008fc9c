// Drives an explorer's machines, and publishes what they show as immutable snapshots.

import {
  unpackRecording,
  type Bookmark,
  type Chart,
  type CycleWindow,
  type Data,
  type Glimpse,
  type Recording,
  type SchemeProgress,
  type Window,
} from '../../library/index.ts';
import type { MachineChoice, Machines, RunRequest, Sample } from './machines.ts';
import { positionAfter, positionAtCycle, positionBefore, type Stride } from './strides.ts';
import { Receiver } from './wire.ts';

/** One machine at one moment of its run. */
export interface Side extends Glimpse {
  readonly recording: Recording;
  /** The moment's position in `recording.trace`. Its position in the whole run is `state.instructions`. */
  readonly position: number;
}

export interface Snapshot {
  /** Empty until the first request has been run. */
  readonly sides: readonly Side[];
  /** The request that the sides are of. */
  readonly request?: RunRequest;
  /** Why the last request could not be run. The sides are then those of the request before it. */
  readonly problem?: string;
  /** It has just gone to bookmarks that were made in other code. */
  readonly hasCodeChanged?: boolean;
  /** A long run is under way. The sides are those of the request before it. */
  readonly progress?: SchemeProgress;
  /** The last request was given up, and `resume` starts it again. */
  readonly isCancelled?: boolean;
}

/** `Machines`, as seen from outside the worker. */
export type RemoteMachines = {
  [Name in keyof Machines]: (...args: Parameters<Machines[Name]>) => Promise<Awaited<ReturnType<Machines[Name]>>>;
};

/** Few enough runs that a step never waits for long behind them. */
const SURVEY_SLICE = 50;

export class Runner {
  readonly #connect: () => Promise<RemoteMachines>;
  readonly #listeners = new Set<() => void>();
  readonly #receiver = new Receiver();
  #machines?: Promise<RemoteMachines>;
  #snapshot: Snapshot = { sides: [] };
  /** Where each machine should be. One that has finished counts on, so that stepping back undoes stepping. */
  #cursors: readonly number[] = [];
  #request?: RunRequest;
  #bookmarks?: readonly Bookmark[];
  #openedRequest?: RunRequest;
  #cancelledRequest?: RunRequest;
  #wantsToCancel = false;
  #openCode = '';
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

  get isAtEnd(): boolean {
    return this.#snapshot.sides.every(({ recording }, side) => (this.#cursors[side] ?? 0) >= recording.end.position);
  }

  /** With `bookmarks`, each machine then goes to its own, or to its start if it has none. */
  open(request: RunRequest, bookmarks?: readonly Bookmark[]): void {
    this.#request = request;
    this.#wantsToCancel = false;
    this.#bookmarks = bookmarks ?? this.#bookmarks;
    void this.#refresh();
  }

  /** Gives up the long run that is under way. */
  cancel(): void {
    this.#wantsToCancel = true;
  }

  resume(): void {
    if (this.#cancelledRequest) this.open(this.#cancelledRequest);
  }

  /** Stops any run and frees its memory. The runner can be opened again. */
  close(): void {
    this.cancel();
    this.#request = this.#openedRequest = undefined;
    void this.#machines?.then((machines) => machines.close());
  }

  /** A window of the scheme that the first machine has run, in as much detail as that many pixels can show. */
  async chart(window: CycleWindow, pixels: number): Promise<Chart | undefined> {
    return (await this.#machines)?.chart(window, pixels);
  }

  /** Any stretch of a machine's run, for a picture that looks beyond the excerpt on screen. */
  async excerpt(side: number, window: Window): Promise<Recording> {
    return unpackRecording(await (await this.#machines!).excerpt(side, window));
  }

  /** Calls a method of one machine's `DebugSession`. */
  async debug(...call: Parameters<Machines['debug']>): Promise<unknown> {
    return (await this.#machines!).debug(...call);
  }

  /** To a position in the whole run. */
  seek(position: number): void {
    this.#move(() => position);
  }

  /** Moves every machine as far as it gets in that many cycles. */
  seekCycle(cycle: number): void {
    this.#move((_, recording) => positionAtCycle(recording, cycle));
  }

  /** Moves one machine to a position counted from the start of its trace, and the others to the same cycle. */
  seekSide(side: number, position: number): void {
    const { origin, trace } = this.#snapshot.sides[side]!.recording;
    const cycle = trace.steps.cycles[position] ?? 0;
    this.#move((_, recording, index) => (index === side ? origin + position : positionAtCycle(recording, cycle)));
  }

  step(instructions: number): void {
    if (instructions < 0 || !this.isAtEnd) this.#move((cursor) => cursor + instructions);
  }

  stepOver(stride: Stride): void {
    this.#move((cursor, recording) => Math.max(cursor, positionAfter(recording, stride, cursor)));
  }

  stepBackOver(stride: Stride): void {
    this.#move((cursor, recording) => positionBefore(recording, stride, Math.min(cursor, recording.end.position)));
  }

  /** Runs a kernel on many inputs, a slice at a time, and leaves the explorer's own machines where they are. */
  async survey(machine: MachineChoice, inputs: readonly Data[], signal?: AbortSignal): Promise<Sample[]> {
    const machines = await (this.#machines ??= this.#connect());
    const samples: Sample[] = [];
    while (samples.length < inputs.length) {
      signal?.throwIfAborted();
      samples.push(...(await machines.survey(machine, inputs.slice(samples.length, samples.length + SURVEY_SLICE))));
    }
    return samples;
  }

  #move(target: (cursor: number, recording: Recording, side: number) => number): void {
    const recordings = this.#snapshot.sides.map(({ recording }) => recording);
    const last = Math.max(0, ...recordings.map(({ end }) => end.position));
    this.#cursors = recordings.map((recording, side) =>
      Math.min(Math.max(target(this.#cursors[side] ?? 0, recording, side), 0), last),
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
      this.#publish(await this.#nextSnapshot());
    }
    this.#isBusy = false;
  }

  #publish(snapshot: Snapshot): void {
    this.#snapshot = { request: this.#snapshot.request, ...snapshot };
    for (const listener of this.#listeners) listener();
  }

  async #nextSnapshot(): Promise<Snapshot> {
    try {
      const machines = await (this.#machines ??= this.#connect());
      await this.#openRequest(machines);
      const hasCodeChanged = await this.#goToBookmarks(machines);
      const sides = await this.#sidesOn(machines);
      const request = this.#openedRequest ?? this.#snapshot.request;
      return {
        sides,
        request,
        problem: this.#problem,
        hasCodeChanged,
        isCancelled: this.#cancelledRequest !== undefined,
      };
    } catch (error) {
      this.#problem = (error as Error).message;
      return { sides: this.#snapshot.sides, problem: this.#problem };
    }
  }

  async #sidesOn(machines: RemoteMachines): Promise<Side[]> {
    const sightings = await machines.seek(this.#cursors, this.#receiver.known);
    const recordings = this.#receiver.open(sightings.map(({ parcel }) => parcel));
    return sightings.map(({ state, arrays }, side) => {
      const recording = recordings[side] ?? this.#snapshot.sides[side]!.recording;
      return { state, arrays, recording, position: state.instructions - recording.origin };
    });
  }

  /** After an edit or with other inputs, the place in the run is kept, so that the effect can be watched. */
  async #openRequest(machines: RemoteMachines): Promise<void> {
    const request = this.#request;
    if (!request) return;
    this.#request = undefined;
    this.#cancelledRequest = undefined;
    if (request !== this.#openedRequest && !(await this.#runToEnd(machines, request))) return;
    this.#openedRequest = request;
    const code = JSON.stringify(request.machines.map(({ id, cpu }) => [id, cpu]));
    if (code !== this.#openCode) this.#cursors = [];
    this.#openCode = code;
    this.#problem = undefined;
  }

  /** False if it was cancelled, or overtaken by another request. */
  async #runToEnd(machines: RemoteMachines, request: RunRequest): Promise<boolean> {
    let progress = await machines.open(request);
    for (; progress && !this.#request && !this.#wantsToCancel; progress = await machines.advance()) {
      this.#publish({ sides: this.#snapshot.sides, progress });
    }
    if (!progress) return true;
    await machines.cancel();
    this.#problem = undefined;
    if (!this.#request) this.#cancelledRequest = request;
    return false;
  }

  /** Says whether they were made in other code. */
  async #goToBookmarks(machines: RemoteMachines): Promise<boolean> {
    const bookmarks = this.#bookmarks;
    // If another request has come meanwhile, the bookmarks are for that one.
    if (!bookmarks || this.#request || this.#cancelledRequest) return false;
    this.#bookmarks = undefined;
    const found = bookmarks.length > 0 ? await machines.find(bookmarks) : [];
    this.#cursors = found.map(({ position }) => position);
    return found.some(({ hasChanged }) => hasChanged);
  }
}
