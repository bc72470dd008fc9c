// Records a run as a trace of steps, regions and values.

import { CPUS } from '../../emulator/boards.ts';
import type { Annotation, Bounds, Formula, ValueType } from '../assembler/index.ts';
import type { Program } from '../machine/index.ts';
import type { Slices } from '../slices.ts';
import { STEP } from './logs.ts';
import type { Region, Steps, Trace, TracedValue, Window } from './model.ts';
import { Probes, type Hit, type Watch } from './probes.ts';

const UNSIGNED_WORD: ValueType = { signed: false, bits: 32 };

interface ScopedWatch extends Watch {
  /** The `in`s of the enclosing function, as they were when it was last entered. */
  readonly scope: Map<string, bigint>;
  /** For an `in`, those of the `out` of the same name. */
  readonly exitBounds?: Bounds;
}

/** An array is known by its pointer. */
function reading(formula: Formula, type: ValueType): Pick<Watch, 'formulas' | 'type'> {
  if (type.length === undefined || formula.kind !== 'memory') return { formulas: [formula], type };
  const left: Formula = { kind: 'registers', registers: formula.pointer };
  const right: Formula = { kind: 'constant', value: BigInt(formula.offset) };
  return {
    formulas: [formula.offset === 0 ? left : { kind: 'binary', operator: '+', left, right }],
    type: UNSIGNED_WORD,
  };
}

function exitBoundsOf(annotations: readonly Annotation[], entry: number, name: string): Bounds | undefined {
  for (const { address, statement } of annotations) {
    if (address === entry && statement.form === 'out' && statement.name === name) return statement.bounds;
  }
  return undefined;
}

function watchesOf(annotations: readonly Annotation[]): ScopedWatch[] {
  let [scope, scopeAddress] = [new Map<string, bigint>(), -1];
  return annotations.flatMap((annotation): ScopedWatch | [] => {
    const { statement, address } = annotation;
    if (statement.form === 'in' && address !== scopeAddress) {
      scope = new Map();
      scopeAddress = address;
    }
    switch (statement.form) {
      case 'in': {
        const exitBounds = exitBoundsOf(annotations, address, statement.name);
        return { annotation, scope, exitBounds, ...reading(statement.place, statement.type) };
      }
      case 'let':
        return { annotation, scope, ...reading(statement.value, statement.type) };
      case 'begin':
        return { annotation, scope, formulas: Object.values(statement.keys), type: UNSIGNED_WORD };
      case 'end':
        return { annotation, scope, formulas: [], type: UNSIGNED_WORD };
      default:
        return [];
    }
  });
}

class TraceBuilder {
  readonly regions: Region[] = [];
  readonly values: TracedValue[] = [];
  /** The innermost open region. */
  #open = -1;
  readonly #origin: number;

  constructor(origin: number) {
    this.#origin = origin;
  }

  add(hit: Hit<ScopedWatch>): void {
    const { watch, cycle, evaluate } = hit;
    const position = hit.position - this.#origin;
    const { statement } = watch.annotation;
    const valueOf = (formula: Formula): bigint | undefined => evaluate(formula, (name) => watch.scope.get(name) ?? 0n);
    if (statement.form === 'begin') {
      const keys: Record<string, number> = {};
      for (const [key, formula] of Object.entries(statement.keys)) keys[key] = Number(valueOf(formula));
      this.#open =
        this.regions.push({ kind: statement.kind, keys, start: { position, cycle }, parent: this.#open }) - 1;
    } else if (statement.form === 'end') {
      this.#close(statement.kind, position, cycle);
    } else if (statement.form === 'in' || statement.form === 'let') {
      const formula = watch.formulas[0]!;
      const exact = valueOf(formula);
      if (exact === undefined) return;
      const { name, type, bounds } = statement;
      const isArray = type.length !== undefined;
      // An unsigned quantity may wrap. A signed one is kept whole, so that wrapping can be seen.
      const value = type.signed || isArray ? exact : BigInt.asUintN(type.bits, exact);
      const registers = formula.kind === 'registers' ? formula.registers : [];
      if (statement.form === 'in') watch.scope.set(name, value);
      this.values.push({
        name,
        type,
        value,
        bounds: isArray ? undefined : bounds,
        ...(isArray && statement.form === 'in' && { contract: { entry: bounds, exit: watch.exitBounds } }),
        registers,
        position,
        cycle,
        region: this.#open,
      });
    }
  }

  /** A jump out of a region skips its `end`, so this also closes any that are open inside it. */
  #close(kind: string, position: number, cycle: number): void {
    let target = this.#open;
    while (target >= 0 && this.regions[target]!.kind !== kind) target = this.regions[target]!.parent;
    while (target >= 0 && this.#open >= target) {
      const region = this.regions[this.#open]!;
      this.regions[this.#open] = { ...region, end: { position, cycle } };
      this.#open = region.parent;
    }
  }
}

function stepsOf(logs: readonly Uint32Array[], firstCycle: number): Steps {
  const count = logs.reduce((sum, log) => sum + log.length / STEP.words, 0);
  const [addresses, reads, writes] = [new Uint32Array(count), new Uint32Array(count), new Uint32Array(count)];
  const dataAddresses = new Uint32Array(count);
  const [loadedBytes, storedBytes] = [new Uint8Array(count), new Uint8Array(count)];
  const cycles = new Float64Array(count + 1).fill(firstCycle, 0, 1);
  let step = 0;
  for (const log of logs) {
    for (let offset = 0; offset < log.length; offset += STEP.words, step++) {
      addresses[step] = log[offset + STEP.address]!;
      cycles[step + 1] = cycles[step]! + log[offset + STEP.cycles]!;
      reads[step] = log[offset + STEP.reads]!;
      writes[step] = log[offset + STEP.writes]!;
      dataAddresses[step] = log[offset + STEP.dataAddress]!;
      loadedBytes[step] = log[offset + STEP.sizes]! & 0xffff;
      storedBytes[step] = log[offset + STEP.sizes]! >>> 16;
    }
  }
  return { addresses, reads, writes, dataAddresses, loadedBytes, storedBytes, cycles };
}

/** A scheme has thousands of annotations, and is traced anew at most seeks. */
const prepared = new WeakMap<Program, { watches: ScopedWatch[]; probes: Probes<ScopedWatch> }>();

const probesOf = ({ board }: Program, watches: readonly ScopedWatch[]): Probes<ScopedWatch> =>
  new Probes(watches, CPUS[board.cpu].registerBits);

function allProbesOf(program: Program): Probes<ScopedWatch> {
  if (!prepared.has(program)) {
    const watches = watchesOf(program.annotations);
    prepared.set(program, { watches, probes: probesOf(program, watches) });
  }
  const { watches, probes } = prepared.get(program)!;
  for (const { scope } of watches) if (scope.size > 0) scope.clear();
  return probes;
}

/**
 * Traces the call that `program` has entered: all of it, or a window, whose positions then count from its start.
 * Regions and function entries from before the window are unknown to its trace.
 */
export function recordTrace(program: Program, { from, to }: Window = { from: 0, to: Infinity }): Trace {
  const { machine } = program;
  const builder = new TraceBuilder(from);
  const stepLogs: Uint32Array[] = [];
  machine.seek(from);
  const { cycles } = machine.state();
  allProbesOf(program).run(machine, (hit) => builder.add(hit), {
    until: to,
    onSteps: (log) => stepLogs.push(log.slice()),
  });
  return { steps: stepsOf(stepLogs, cycles), regions: builder.regions, values: builder.values };
}

/** Runs the call that `program` has entered to its end, and keeps only its regions. */
export function* recordingRegions(program: Program): Slices<Region[]> {
  const builder = new TraceBuilder(0);
  const probes = probesOf(program, watchesOf(program.annotations.filter(({ statement }) => statement.form !== 'let')));
  yield* probes.running(program.machine, (hit) => builder.add(hit));
  return builder.regions;
}
