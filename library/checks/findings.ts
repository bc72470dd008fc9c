// From the emulator's sightings to findings: grouped by line, placed in the source, and with the way that a value came.

import { disassemble } from '../assembler/index.ts';
import type { Data } from '../catalog/index.ts';
import { callStacksAt, Functions } from '../trace/index.ts';
import type { Inspected, Inspector, Sighting, Site } from './inspection.ts';
import { returnedIn } from './layout.ts';
import type { Declassification, Finding, Headroom, Path, Step } from './model.ts';
import type { Quantity } from './watches.ts';
import { KINDS, messageOf, originText, type Scene } from './wording.ts';

const GAP = 2 ** 32 - 1;
const TOP_BIT = 2n ** 63n;

const keyOf = ({ cause, address, subject }: Sighting): string => `${cause} ${address} ${subject}`;

export class Findings {
  readonly #inspector: Inspector;
  readonly #functions: Functions;
  readonly #signed?: number;

  constructor(inspector: Inspector, signed?: number) {
    const { program, symbol } = inspector.subject;
    this.#inspector = inspector;
    this.#signed = signed;
    this.#functions = new Functions(program);
    this.#functions.add(program.addressOf(symbol));
  }

  /** `inspected` is the run of `inputs`. */
  of(inspected: Inspected, inputs: Data): Finding[] {
    const groups = new Map<string, Sighting[]>();
    for (const sighting of inspected.sightings.toSorted((a, b) => a.position - b.position)) {
      const key = this.#groupOf(sighting);
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key)!.push(sighting);
    }
    const traced = this.#trace(
      [...groups.values()].map(([first]) => first!),
      inputs,
    );
    const { subject, watches } = this.#inspector;
    const functionAt = (address: number): string => this.#functions.nameAt(address);
    const scene = { subject, watches, layout: inspected.layout, signed: this.#signed, functionAt };
    const findings = [...groups.values()].flatMap((group) => {
      const finding = this.#finding(group, traced.get(keyOf(group[0]!)), scene);
      // A function that returns nothing may restore a register that it need not have saved.
      const isRestored = group[0]!.cause === 'undefined-register' && finding.instruction.startsWith('pop');
      return isRestored && !returnedIn(subject).isDeclared ? [] : finding;
    });
    return this.#withCallers(findings, inputs);
  }

  headroom({ peaks }: Pick<Inspected, 'peaks'>): Headroom[] {
    return this.#inspector.watches.tallies.flatMap(({ annotation: { statement, address, file, line } }, tally) => {
      const { count, least, greatest } = peaks[tally]!;
      const { name, type, bounds } = statement as Quantity;
      if (count === 0 || !bounds) return [];
      const shift = type.bits === 64 && !type.signed ? TOP_BIT : 0n;
      const place = { function: this.#functions.nameAt(address), file, line };
      const title = statement.form === 'let' ? name : `${statement.form} ${name}`;
      return { name: title, ...place, ...bounds, least: least + shift, greatest: greatest + shift };
    });
  }

  declassified({ peaks }: Inspected): Declassification[] {
    return this.#inspector.watches.tallies.flatMap(({ annotation: { statement, file, line } }, tally) => {
      const { count } = peaks[tally]!;
      return statement.form === 'public' && count > 0 ? { reason: statement.reason, file, line, count } : [];
    });
  }

  #groupOf({ cause, address, subject }: Sighting): string {
    const { watches } = this.#inspector;
    const annotation = cause === 'range' || cause === 'overflow' ? watches.all[subject]!.annotation : undefined;
    const frame = cause === 'range' ? annotation : this.#inspector.subject.program.sourceMap.stackAt(address).at(-1);
    const what = annotation ? (annotation.statement as Quantity).name : cause.endsWith('outside') ? '' : subject;
    // A wrap that an annotation has caught is not listed again.
    if (KINDS[cause] === 'overflow') return `overflow ${frame ? `${frame.file}:${frame.line}` : address}`;
    return `${cause} ${frame ? `${frame.file}:${frame.line}` : address} ${what}`;
  }

  /** Recording the way of values is slow, so it is done in a second run, and only as far as there is something to show. */
  #trace(sightings: readonly Sighting[], inputs: Data): Map<string, Sighting> {
    const traced = (['secret', 'undefined'] as const).flatMap((follows) => {
      const isFollowed = ({ cause }: Sighting): boolean => cause.startsWith(follows);
      const last = sightings.findLast(isFollowed);
      if (!last) return [];
      return this.#inspector.inspect(inputs, { follows, until: last.position + 4 }).sightings.filter(isFollowed);
    });
    return new Map(traced.map((sighting) => [keyOf(sighting), sighting]));
  }

  /** These come from a plain run, which after an overrun or an undefined branch may have gone another way. */
  #withCallers(findings: readonly Omit<Finding, 'callers'>[], inputs: Data): Finding[] {
    if (findings.length === 0) return [];
    const { subject } = this.#inspector;
    const inOrder = findings.toSorted((a, b) => a.position - b.position);
    subject.enter(inputs);
    const stacks = callStacksAt(
      subject.program,
      inOrder.map(({ position }) => position),
    );
    return inOrder.map((finding, index) => {
      const { pc, frames } = stacks[index]!;
      const callers = frames.flatMap(({ site, start }) =>
        site === undefined || pc !== finding.address ? [] : this.#step({ address: site, position: start.position - 1 }),
      );
      return { ...finding, callers };
    });
  }

  #step({ address, position }: Site): Step {
    const { elf, board, sourceMap } = this.#inspector.subject.program;
    const home = elf.segments.find((each) => address >= each.address && address < each.address + each.bytes.length);
    const code = home?.bytes.subarray(address - home.address, address - home.address + 4) ?? new Uint8Array();
    const instruction = disassemble(code, { board, address })[0]?.text.replace(/\s*[@;].*/, '') ?? 'an instruction';
    const { file = null, line = null } = sourceMap.stackAt(address).at(-1) ?? {};
    return { address, function: this.#functions.nameAt(address), file, line, instruction, position };
  }

  #path({ origin, way }: Sighting, scene: Scene): Path {
    // One instruction may write several registers and flags.
    const sites = way.filter((site, index) => site.address === GAP || site.position !== way[index - 1]?.position);
    return {
      source: originText(origin, scene),
      steps: sites.map((site) => (site.address === GAP ? null : this.#step(site))),
    };
  }

  #finding(group: readonly Sighting[], traced: Sighting | undefined, scene: Scene): Omit<Finding, 'callers'> {
    const first = group[0]!;
    const path = traced && this.#path(traced, scene);
    // An undefined result is noticed at the return, but the fault is nearer to where it was written.
    const isResult = first.cause === 'undefined-register' || first.cause === 'undefined-memory';
    const step = (isResult ? path?.steps.at(-1) : undefined) ?? this.#step(first);
    const annotation = first.cause === 'range' ? scene.watches.all[first.subject]!.annotation : undefined;
    const sameCause = group.filter(({ cause }) => cause === first.cause);
    return {
      kind: KINDS[first.cause],
      message: messageOf(first, scene, step, path?.source ?? ''),
      ...step,
      ...(annotation && { file: annotation.file, line: annotation.line }),
      stack: scene.subject.program.sourceMap.stackAt(step.address),
      count: sameCause.reduce((sum, { count }) => sum + count, 0),
      addresses: new Set(group.map(({ address }) => address)).size,
      ...(path && { path }),
    };
  }
}
