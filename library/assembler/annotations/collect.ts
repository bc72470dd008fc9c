// Checks the annotations of a file as they come, and ties each to its point in the code.

import type { Assembly } from '../assembly.ts';
import { isDefined, referenceTo, type AssemblySymbol } from '../expressions/symbols.ts';
import { Repeats } from '../repeats.ts';
import { offsetOf, type Position, type SectionBuilder } from '../sections/section.ts';
import { Cursor } from '../text/cursor.ts';
import { fail, quote, type SourceLine, type Spot } from '../text/line.ts';
import type { Parameter, RegisterGroup, Statement } from './model.ts';
import { parseAnnotation, type RegisterSyntax, type Scope } from './parse.ts';
import { printAnnotation } from './print.ts';

/** There may be tens of thousands, so one does not hold on to its line and the macro calls behind that. */
export interface PlacedAnnotation {
  /** With its names resolved, as it is stored. */
  readonly text: string;
  readonly file: string;
  readonly line: number;
  position: Position;
  aboveLabel: boolean;
}

interface Written {
  readonly annotation: PlacedAnnotation;
  readonly spot: Spot;
}

/** The labels and annotations between two instructions of a section. */
interface Gap {
  readonly labels: AssemblySymbol[];
  readonly annotations: (Written & { readonly labelsAbove: number })[];
  /** The instruction after it, if there is one. */
  end: Position | undefined;
}

interface Reading {
  readonly statement: Statement;
  readonly text: string;
}

export class AnnotationCollector implements Scope {
  readonly registers: RegisterSyntax;
  readonly repeats: Repeats<Reading>;
  readonly #assembly: Assembly;
  readonly #annotations: PlacedAnnotation[] = [];
  /** Those that must wait for the layout, as they have both labels and annotations. */
  readonly #closedGaps: Gap[] = [];
  readonly #openGaps = new Map<SectionBuilder, Gap>();
  readonly #openRegions: { readonly kind: string; readonly spot: Spot }[] = [];
  /** The lines of a contract whose label is still to come. */
  #openContract: Written[] = [];
  /** The `in a` and `out a` of the latest contract. */
  readonly #parameters = new Set<string>();

  constructor(assembly: Assembly) {
    this.#assembly = assembly;
    this.registers = assembly.instructions.registers;
    this.repeats = new Repeats(assembly.symbols);
  }

  lookUpRegisters(name: string): RegisterGroup | undefined {
    return this.registers.lookUp(name);
  }

  isArgument(name: string): boolean {
    return this.#parameters.has(`in ${name}`);
  }

  constant(name: string, spot: Spot): bigint {
    const { symbols, resolver } = this.#assembly;
    const symbol = symbols.find(name);
    symbols.mentioned?.add(name);
    if (symbol && isDefined(symbol)) return resolver.numberNow(symbol.value ?? referenceTo(symbol), spot);
    fail(spot, `${quote(name)} is not a register, an \`in\` of this function, or a constant defined above`);
  }

  add(line: SourceLine): void {
    const { section } = this.#assembly;
    const cursor = new Cursor(line);
    const spot = cursor.spot();
    const { statement, text } = this.repeats.find(line) ?? this.#read(cursor);
    const annotation = { text, file: line.file, line: line.number, position: section.here(), aboveLabel: false };
    this.#annotations.push(annotation);
    if (statement.form === 'in' || statement.form === 'out')
      return this.#addToContract(statement, { annotation, spot });
    if (statement.form === 'begin') this.#openRegions.push({ kind: statement.kind, spot });
    if (statement.form === 'end') this.#endRegion(statement.kind, spot);
    const gap = this.#openGap(section);
    gap.annotations.push({ annotation, spot, labelsAbove: gap.labels.length });
  }

  noteLabel(label: AssemblySymbol): void {
    for (const { annotation } of this.#openContract) annotation.position = label.position!;
    this.#openContract = [];
    this.#openGap(label.position!.fragment.section).labels.push(label);
  }

  noteInstruction(position: Position): void {
    this.#refuseOpenContract();
    const gap = this.#openGaps.get(position.fragment.section);
    if (!gap) return;
    gap.end = position;
    this.#openGaps.delete(position.fragment.section);
    if (gap.labels.length === 0) for (const { annotation } of gap.annotations) annotation.position = position;
    else if (gap.annotations.length > 0) this.#closedGaps.push(gap);
  }

  /** In the order of the source. The sections must have been laid out. */
  finish(): readonly PlacedAnnotation[] {
    this.#refuseOpenContract();
    const region = this.#openRegions.at(-1);
    if (region) fail(region.spot, `this region has no ${quote(`end ${region.kind}`)}`);
    for (const gap of [...this.#closedGaps, ...this.#openGaps.values()]) placeInGap(gap);
    return this.#annotations;
  }

  #read(cursor: Cursor): Reading {
    this.#assembly.budget.steps.spend(cursor.text.length, cursor);
    // The names of one function's arguments mean nothing in the contract of the next.
    if (this.#openContract.length === 0 && /^(in|out)$/.test(cursor.peekWord())) this.#parameters.clear();
    const statement = parseAnnotation(cursor, this);
    const reading = { statement, text: printAnnotation(statement, this.registers.names) };
    if (statement.form === 'in' || statement.form === 'out') this.repeats.forget();
    else this.repeats.keep(cursor.line, reading);
    return reading;
  }

  #addToContract({ form, name }: Parameter, written: Written): void {
    const key = `${form} ${name}`;
    if (this.#parameters.has(key)) fail(written.spot, `this contract already has ${quote(key)}`);
    this.#parameters.add(key);
    this.#openContract.push(written);
  }

  #refuseOpenContract(): void {
    const first = this.#openContract[0];
    if (first) fail(first.spot, '`in` and `out` must stand above the label of their function');
  }

  #endRegion(kind: string, spot: Spot): void {
    const region = this.#openRegions.pop();
    if (!region) fail(spot, `this has no ${quote(`begin ${kind}`)}`);
    if (region.kind === kind) return;
    const { file, number } = region.spot.line;
    fail(spot, `regions must nest: the ${quote(region.kind)} that began at ${file}:${number} has to end first`);
  }

  #openGap(section: SectionBuilder): Gap {
    let gap = this.#openGaps.get(section);
    if (!gap) this.#openGaps.set(section, (gap = { labels: [], annotations: [], end: undefined }));
    return gap;
  }
}

/** The emulator sees only whether it reached an address by a jump, so every jump there must pass or none. */
function placeInGap({ labels, annotations, end }: Gap): void {
  const isAtEnd = ({ position }: AssemblySymbol): boolean => end !== undefined && offsetOf(position!) === offsetOf(end);
  const isJumpedTo = (label: AssemblySymbol): boolean =>
    isAtEnd(label) && (label.isTarget || label.binding !== 'local');
  const firstTarget = labels.findIndex(isJumpedTo);
  const lastTarget = labels.findLastIndex(isJumpedTo);
  const lastLabel = labels.findLastIndex(isAtEnd);
  for (const { annotation, spot, labelsAbove } of annotations) {
    const isBelowTarget = firstTarget >= 0 && firstTarget < labelsAbove;
    if (isBelowTarget && lastTarget >= labelsAbove) {
      const problem = 'this annotation stands between two labels of one address that are both jumped to';
      fail(spot, `${problem}: move it, or put an instruction between them`);
    }
    annotation.position = end ?? annotation.position;
    // After a section's last instruction comes other code, and a jump to that must not pass the annotation.
    annotation.aboveLabel = !end || (lastLabel >= labelsAbove && !isBelowTarget);
  }
}
