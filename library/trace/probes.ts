// Turns annotations into the emulator's probes, and what the probes log back into values.

import { evaluateFormula, type Annotation, type Formula, type Place, type ValueType } from '../assembler/index.ts';
import { isEnding, type Logs, type Machine, type Stop } from '../machine/index.ts';
import { atOnce, type Slices } from '../slices.ts';
import { PROBE_HIT_WORDS } from './logs.ts';
import type { Moment } from './model.ts';

const NO_REGISTER = 0xff;
const UNREADABLE = 2 ** 31;

/** A register, or a word or less of memory: what a probe reads at a time. */
interface Piece {
  readonly words: readonly [number, number];
  readonly bits: number;
}

/** A point in the code, with the formulas to evaluate whenever the run passes it. */
export interface Point {
  readonly annotation: Pick<Annotation, 'address' | 'aboveLabel'>;
  readonly formulas: readonly Formula[];
  /** Says how places are read. */
  readonly type: ValueType;
}

/** The point of one of the program's annotations. */
export interface Watch extends Point {
  readonly annotation: Annotation;
}

export interface Hit<Watched extends Point> extends Moment {
  readonly watch: Watched;
  /** Gives a formula's value, or undefined if it reads unmapped memory. It works only during the callback. */
  readonly evaluate: (formula: Formula, argument: (name: string) => bigint) => bigint | undefined;
}

/** Most significant first. */
function piecesOf(place: Place, type: ValueType, registerBits: number): Piece[] {
  const register = (number: number): Piece => ({ words: [number | (NO_REGISTER << 8), 0], bits: registerBits });
  if (place.kind === 'registers') return place.registers.map(register);
  if (place.kind === 'lane') return [register(place.register)];
  const pointer = place.pointer.at(-1)! | ((place.pointer.at(-2) ?? NO_REGISTER) << 8);
  const bits = Math.min(type.bits, 32);
  const offsets = type.bits > 32 ? [4, 0] : [0];
  return offsets.map((offset) => ({ words: [pointer | ((bits / 8) << 16), place.offset + offset], bits }));
}

function placesIn(formula: Formula): Place[] {
  if (formula.kind === 'constant' || formula.kind === 'argument') return [];
  if (formula.kind === 'unary') return placesIn(formula.operand);
  return formula.kind === 'binary' ? [...placesIn(formula.left), ...placesIn(formula.right)] : [formula];
}

class Probe<Watched extends Point> {
  readonly watch: Watched;
  readonly pieces: Piece[] = [];
  /** Where each place's pieces are among those. */
  readonly #spans = new Map<Place, readonly [number, number]>();

  constructor(watch: Watched, registerBits: number) {
    this.watch = watch;
    for (const place of watch.formulas.flatMap(placesIn)) {
      const first = this.pieces.length;
      this.pieces.push(...piecesOf(place, watch.type, registerBits));
      this.#spans.set(place, [first, this.pieces.length]);
    }
  }

  encode(): number[] {
    const { address, aboveLabel } = this.watch.annotation;
    return [address, Number(aboveLabel), this.pieces.length, ...this.pieces.flatMap((piece) => piece.words)];
  }

  /** The value of one of its places, in the hit whose pieces start at `log[start]`. */
  read(place: Place, log: Uint32Array, start: number): bigint {
    const [first, end] = this.#spans.get(place)!;
    if (end - first === 1 && place.kind !== 'lane') {
      // Most places are one word, and arithmetic on bigints would be most of a trace's time.
      const spare = 32 - this.pieces[first]!.bits;
      const word = log[start + first]! << spare;
      return BigInt(this.watch.type.signed ? word >> spare : word >>> spare);
    }
    let [value, bits] = [0n, 0];
    for (let piece = first; piece < end; piece++) {
      const width = this.pieces[piece]!.bits;
      value = (value << BigInt(width)) | BigInt(log[start + piece]!);
      bits += width;
    }
    if (place.kind === 'lane') [value, bits] = [value >> (place.half === 'hi' ? 16n : 0n), 16];
    return this.watch.type.signed ? BigInt.asIntN(bits, value) : BigInt.asUintN(bits, value);
  }
}

interface RunDetails {
  readonly until?: number;
  readonly onSteps?: (log: Logs['steps']) => void;
}

/** A set of watches, ready to be used for any number of runs. */
export class Probes<Watched extends Point> {
  readonly #probes: readonly Probe<Watched>[];
  readonly #words: Uint32Array;

  constructor(watches: readonly Watched[], registerBits: number) {
    this.#probes = watches.map((watch) => new Probe(watch, registerBits));
    this.#words = Uint32Array.from(this.#probes.flatMap((probe) => probe.encode()));
  }

  /** Runs until the function returns or faults, or up to a position, and reports each watch that it passes. */
  run(machine: Machine, onHit: (hit: Hit<Watched>) => void, details?: RunDetails): void {
    atOnce(this.running(machine, onHit, details));
  }

  *running(
    machine: Machine,
    onHit: (hit: Hit<Watched>) => void,
    { until = Infinity, onSteps }: RunDetails = {},
  ): Slices<void> {
    machine.record(this.#words, onSteps !== undefined);
    for (let stop: Stop = 'paused'; !isEnding(stop);) {
      const { instructions, cycles } = machine.state();
      if (instructions >= until) return;
      stop = machine.run(until === Infinity ? undefined : until - instructions);
      const logs = machine.logs();
      onSteps?.(logs.steps);
      this.#report(logs.probes, { position: instructions, cycle: cycles }, onHit);
      yield;
    }
  }

  #report(log: Uint32Array, origin: Moment, onHit: (hit: Hit<Watched>) => void): void {
    let offset = 0;
    const current = (): Probe<Watched> => this.#probes[log[offset]! & (UNREADABLE - 1)]!;
    const evaluate: Hit<Watched>['evaluate'] = (formula, argument) => {
      if (log[offset]! >= UNREADABLE) return undefined;
      return evaluateFormula(formula, (leaf) =>
        leaf.kind === 'argument' ? argument(leaf.name) : current().read(leaf, log, offset + PROBE_HIT_WORDS),
      );
    };
    while (offset < log.length) {
      const { watch, pieces } = current();
      onHit({ watch, position: origin.position + log[offset + 1]!, cycle: origin.cycle + log[offset + 2]!, evaluate });
      offset += PROBE_HIT_WORDS + pieces.length;
    }
  }
}
