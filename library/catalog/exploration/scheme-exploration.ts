// A run of a whole scheme, which can be looked at from any moment and at any scale.

import { GuestFault } from '../../machine/index.ts';
import type { Slices } from '../../slices.ts';
import { Coverage, Profiler, type CallSpan, type CycleWindow, type Passing, type Region } from '../../trace/index.ts';
import { CATALOG } from '../entries.ts';
import { chartOf, type Chart, type Kinds } from './flame-chart.ts';
import type { Kernel, RunOptions, RunResult } from '../kernel.ts';
import { Explorable, LONGEST_EXCERPT, summaryOf, type Excerpt, type RunSummary } from './recording.ts';

export interface SchemeProgress {
  /** How many have been run. */
  readonly cycles: number;
  /** Once the run's length is known, the share of it that has been profiled. */
  readonly charted?: number;
  /** Of a long run: all that is known so far. */
  readonly preview?: { readonly summary: RunSummary; readonly chart: Chart };
}

/** Fine enough that a window of more than a thirtieth of the run need not be run again. */
const OVERVIEW_GRAINS = 16_384;
const PIXELS_PER_GRAIN = 2;
/** A preview is renewed after about half a second's instructions. */
const [PREVIEW_INSTRUCTIONS, PREVIEW_GRAINS] = [20_000_000, 500];
/** In cycles. Between kernels, an excerpt reaches this far each way. A shorter kernel stays with its caller. */
const [EXCERPT_REACH, SHORTEST_KERNEL] = [5000, 200];
/** In instructions. A kernel with no picture of its own is not worth a long trace. */
const LONGEST_PLAIN_KERNEL = 50_000;

function kindsIn({ program }: Kernel, profiler: Profiler, hashing: Coverage): Kinds {
  const functionsWith = (isWanted: (statement: Passing['statement']) => boolean): Set<string> =>
    new Set(program.annotations.flatMap((each) => (isWanted(each.statement) ? profiler.functionAt(each.address) : [])));
  return {
    hashing,
    hashFunctions: functionsWith((each) => each.form === 'begin' && each.kind === 'hash'),
    kernels: functionsWith(({ form }) => form === 'in'),
  };
}

/** Profiling is far slower than running, so a long run has its figures and a growing chart meanwhile. */
function* profiling(profiler: Profiler, summary: RunSummary, kinds: Kinds): Slices<void, SchemeProgress> {
  const { position: instructions, cycle: cycles } = summary.end;
  let [preview, nextPreview]: [SchemeProgress['preview'], number] = [undefined, 0];
  for (let charted = 0; charted < 1; charted = profiler.advance()) {
    if (instructions > 2 * PREVIEW_INSTRUCTIONS && charted >= nextPreview) {
      preview = { summary, chart: chartOf(profiler.timelineSoFar(), { from: 0, to: cycles }, PREVIEW_GRAINS, kinds) };
      nextPreview = charted + PREVIEW_INSTRUCTIONS / instructions;
    }
    yield { cycles, charted, preview };
  }
  profiler.finish();
}

export class SchemeExploration extends Explorable {
  readonly profiler: Profiler;
  readonly #kinds: Kinds;

  private constructor(kernel: Kernel, summary: RunSummary, profiler: Profiler, kinds: Kinds) {
    super(kernel, summary);
    this.profiler = profiler;
    this.#kinds = kinds;
  }

  /** Runs the scheme, and again to profile it. Its machine then belongs to the exploration until it is next called. */
  static *open(kernel: Kernel, options?: RunOptions): Slices<SchemeExploration, SchemeProgress> {
    const { machine } = kernel.program;
    const hashing = new Coverage('hash');
    const attempts: Region[] = [];
    const running = kernel.running(options, (passing) => {
      hashing.note(passing);
      noteAttempt(attempts, passing);
    });
    let result: RunResult | undefined;
    try {
      let step = running.next();
      for (; !step.done; step = running.next()) yield { cycles: machine.state().cycles };
      result = step.value;
    } catch (error) {
      if (!(error instanceof GuestFault)) throw error;
    }
    const inputs = result?.inputs ?? kernel.valuesFor(options).inputs;
    const summary = { ...summaryOf(kernel, inputs, attempts, () => result!), result };
    const profiler = new Profiler(kernel.program, OVERVIEW_GRAINS);
    const kinds = kindsIn(kernel, profiler, hashing);
    yield* profiling(profiler, summary, kinds);
    return new SchemeExploration(kernel, summary, profiler, kinds);
  }

  /** As much detail of a window as that many pixels can show. */
  chart(window: CycleWindow, pixels: number): Chart {
    const grains = Math.ceil(pixels / PIXELS_PER_GRAIN);
    const overview = this.profiler.finish().timeline;
    const isCoarse = (window.to - window.from) / grains >= overview.grain;
    const timeline = isCoarse ? overview : this.profiler.timeline(window, 2 * grains);
    return chartOf(timeline, window, grains, this.#kinds);
  }

  /** A whole call of a kernel, which is what its pictures need, or else some of the code between two such calls. */
  protected excerptAt(position: number): Excerpt {
    const { machine } = this.kernel.program;
    machine.seek(position);
    const { cycles } = machine.state();
    const nearby = { from: cycles - EXCERPT_REACH, to: cycles + EXCERPT_REACH };
    const { spans, positions } = this.profiler.timeline(nearby, (4 * EXCERPT_REACH) / SHORTEST_KERNEL);
    const calls = spans.filter((span) => this.#isKernel(span));
    const around = calls.find(({ start, end }) => start.position <= position && position < end.position);
    if (around) return { first: around.start.position, last: around.end.position - 1, own: this.#pictureOf(around) };
    const ends = calls.map(({ end }) => end.position).filter((end) => end <= position);
    const lasts = calls.map(({ start }) => start.position - 1).filter((last) => last >= position);
    return { first: Math.max(positions[0] ?? 0, ...ends), last: Math.min(positions.at(-1) ?? 0, ...lasts) };
  }

  #isKernel(span: CallSpan): boolean {
    const { name = '', depth, calls, start, end } = span;
    if (depth === 0 || calls > 1 || !this.#kinds.kernels.has(name)) return false;
    const longest = this.#pictureOf(span).picture === 'stages' ? LONGEST_PLAIN_KERNEL : LONGEST_EXCERPT;
    return end.cycle - start.cycle >= SHORTEST_KERNEL && end.position - start.position <= longest;
  }

  #pictureOf({ name }: CallSpan): NonNullable<Excerpt['own']> {
    const { sources } = this.kernel;
    const { cpu } = this.kernel.entry;
    const entry = CATALOG.find(
      (each) => each.cpu === cpu && each.operation.symbol === name && sources.get(each.source) !== undefined,
    );
    const modulus = entry?.variant.constants?.modulus ?? entry?.operation.modulus;
    return { picture: entry?.picture ?? 'stages', ...(typeof modulus === 'number' && { modulus }) };
  }
}

function noteAttempt(attempts: Region[], { statement, position, cycle }: Passing): void {
  if (!('kind' in statement) || statement.kind !== 'attempt') return;
  if (statement.form === 'begin') attempts.push({ kind: 'attempt', keys: {}, start: { position, cycle }, parent: -1 });
  else if (attempts.length > 0) attempts.push({ ...attempts.pop()!, end: { position, cycle } });
}
