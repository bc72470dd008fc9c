// The state of one run of the assembler, which directives and instructions read and add to.

import type { Board } from '../../emulator/boards.ts';
import { AnnotationCollector } from './annotations/collect.ts';
import type { Dialect, InstructionAssembler } from './dialect.ts';
import { Resolver, type Value } from './expressions/resolve.ts';
import { failAsUndefined, isDefined, isTemporary, SymbolTable, type Expression } from './expressions/symbols.ts';
import { Budget } from './limits.ts';
import type { Macro } from './macros/arguments.ts';
import { Input } from './macros/input.ts';
import { offsetOf, type Position, type SectionBuilder } from './sections/section.ts';
import { SectionTable } from './sections/table.ts';
import type { Cursor } from './text/cursor.ts';
import type { FileFinder } from './text/files.ts';
import { fail, quote, type Spot } from './text/line.ts';

/** `cursor` stands after the directive's name, and `spot` is that name. */
export type Directive = (cursor: Cursor, assembly: Assembly, spot: Spot) => void;
export type Directives = Readonly<Record<string, Directive>>;

export class Assembly {
  readonly board: Board;
  readonly dialect: Dialect;
  readonly budget = new Budget();
  readonly input: Input;
  /** By name in lower case. */
  readonly macros = new Map<string, Macro>();
  /** The value of `\@`. */
  macroCallCount = 0;
  readonly symbols = new SymbolTable(this.budget);
  readonly resolver = new Resolver(this.budget);
  readonly sections = new SectionTable();
  readonly instructions: InstructionAssembler;
  readonly annotations: AnnotationCollector;
  /** The names that `.local` has kept from becoming common symbols. */
  readonly localNames = new Set<string>();
  /** What to do after the last statement, before the layout. */
  readonly finalSteps: (() => void)[] = [];
  /** What to do once every address is known. */
  readonly fixups: (() => void)[] = [];
  /** The section whose latest bytes are an instruction, so that the next one is as well aligned. */
  #sectionInCode: SectionBuilder | undefined;

  constructor(board: Board, dialect: Dialect, files: FileFinder) {
    this.board = board;
    this.dialect = dialect;
    this.input = new Input(files, dialect.punctuation, this.budget);
    this.instructions = dialect.start(this);
    this.annotations = new AnnotationCollector(this);
  }

  get section(): SectionBuilder {
    return this.sections.current;
  }

  readonly #here = (): Position => this.section.here();

  readExpression(cursor: Cursor): Expression {
    return this.symbols.parse(cursor, this.#here);
  }

  /** Reads an expression whose value must be known at this point in the file. */
  readConstant(cursor: Cursor): bigint {
    const spot = cursor.spot();
    return this.resolver.numberNow(this.readExpression(cursor), spot);
  }

  readCount(cursor: Cursor, what: string, most = Number.MAX_SAFE_INTEGER): number {
    const spot = cursor.spot();
    const count = Number(this.readConstant(cursor));
    if (count < 0) fail(spot, `${what} may not be negative, but it is ${count}`);
    if (count > most) fail(spot, `${what} may be at most ${most}`);
    return count;
  }

  defineLabel(name: string, spot: Spot): void {
    const label = this.symbols.defineLabel(name, this.section.here(), spot);
    this.instructions.noteLabel?.(label);
    this.annotations.noteLabel(label);
  }

  /** Announces data or padding, and returns where it starts. */
  startData(spot: Spot): Position {
    this.#sectionInCode = undefined;
    return this.#startBytes(spot);
  }

  startInstruction(spot: Spot): Position {
    const position = this.#startBytes(spot);
    if (this.#sectionInCode !== this.section) this.#checkRoomForCode(position, spot);
    this.#sectionInCode = this.section;
    this.annotations.noteInstruction(position);
    return position;
  }

  afterLayout(spot: Spot, fixup: () => void): void {
    this.budget.fixups.spend(1, spot);
    this.fixups.push(fixup);
  }

  /** Leaves it to the linker to patch the bytes at `position` with an address. */
  relocate(position: Position, type: string, { plus: symbol, addend }: Value, spot: Spot): void {
    if (symbol && !isDefined(symbol) && isTemporary(symbol)) failAsUndefined(symbol, spot);
    const relocation = { offset: offsetOf(position), type, symbol, addend: Number(BigInt.asIntN(32, addend)) };
    position.fragment.section.relocations.push(relocation);
  }

  #startBytes({ line: { file, number, call } }: Spot): Position {
    const { section } = this;
    const position = section.here();
    const { fragment, fixedOffset } = position;
    if (section.kind === 'code') section.origins.push({ fragment, fixedOffset, file, number, call });
    return position;
  }

  #checkRoomForCode(position: Position, spot: Spot): void {
    const { name, kind } = this.section;
    if (kind === 'zeroed') fail(spot, `${quote(name)} holds only zeros: put \`.text\` before the code`);
    this.afterLayout(spot, () => {
      if (offsetOf(position) % 2 === 0) return;
      fail(spot, 'an instruction must be at an even address: put `.balign 2` after the data above it');
    });
  }
}
