// The stream of statements: a stack of the files, macro bodies and repetitions that are being read.

import { LIMITS, type Budget } from '../limits.ts';
import { Cursor } from '../text/cursor.ts';
import { fail, inCall, quote, startOf, type MacroCall, type SourceLine, type Spot } from '../text/line.ts';
import { linesOf, type FileFinder, type SourceFile } from '../text/files.ts';
import { Memos } from '../text/memo.ts';
import { scanLines, splitStatements, type Punctuation } from '../text/scan.ts';
import { substitute, type Substitutions } from './substitute.ts';

export interface Expansion {
  readonly body: readonly SourceLine[];
  readonly rounds: number;
  /** Without it, backslashes in the body are left alone. */
  readonly substitutions?: (round: number) => Substitutions;
  readonly call: MacroCall | undefined;
}

/** An `.if` whose `.endif` is still to come. */
export interface Conditional {
  readonly opening: Spot;
  hasElse: boolean;
}

interface Frame {
  readonly expansion: Expansion;
  readonly isFile: boolean;
  readonly conditionals: Conditional[];
  /** The further statements that substitution made of the latest line, last first. */
  waiting: SourceLine[];
  values: Substitutions | undefined;
  round: number;
  index: number;
}

const UNREAD_INCLUDE = 'it does not read what `.include` brings in, so use `#include` in a .S file';
const LEADING_DIRECTIVE = /^\s*((?:[\w.$]+\s*:\s*)*)(\.\w+)/;

interface LeadingDirective {
  /** In lower case. */
  readonly name: string;
  /** The length of the labels before it. */
  readonly offset: number;
}

function findLeadingDirective({ text }: Cursor): LeadingDirective | undefined {
  const match = LEADING_DIRECTIVE.exec(text);
  return match ? { name: match[2]!.toLowerCase(), offset: match[0].length - match[2]!.length } : undefined;
}

export function leadingDirective(line: SourceLine): LeadingDirective | undefined {
  return line.isAnnotation ? undefined : new Cursor(line).once(findLeadingDirective);
}

export class Input {
  readonly #files: FileFinder;
  readonly #punctuation: Punctuation;
  readonly #budget: Budget;
  readonly #scanned = new Map<SourceFile, readonly SourceLine[]>();
  readonly #frames: Frame[] = [];
  readonly #statementMemos = new Memos();
  readonly #annotationMemos = new Memos();

  constructor(files: FileFinder, punctuation: Punctuation, budget: Budget) {
    this.#files = files;
    this.#punctuation = punctuation;
    this.#budget = budget;
  }

  /** A conditional must end in the file or body where it began. */
  get conditionals(): Conditional[] {
    return this.#frames.at(-1)!.conditionals;
  }

  /** Starts on the statements of the file that is being assembled. */
  start(body: readonly SourceLine[]): void {
    this.#push({ body, rounds: 1, call: undefined }, true);
  }

  include(name: string, from: Spot): void {
    const file = this.#files.find(name, from.line.file) ?? this.#files.refuse(name, from.line.file, from);
    let body = this.#scanned.get(file);
    if (!body) {
      this.#budget.characters.spend(file.text.length, from);
      body = scanLines(linesOf(file), this.#punctuation, this.#budget, UNREAD_INCLUDE);
      this.#scanned.set(file, body);
    }
    this.#push({ body, rounds: 1, call: from.line.call }, true, from);
  }

  expand(expansion: Expansion, from: Spot): void {
    if (expansion.body.length > 0 && expansion.rounds > 0) this.#push(expansion, false, from);
  }

  /** Abandons the innermost macro or repetition. */
  exitExpansion(from: Spot): void {
    const innermost = this.#frames.findLastIndex((frame) => !frame.isFile);
    if (innermost < 0) fail(from, '`.exitm` must stand in a macro');
    this.#frames.length = innermost;
  }

  stop(): void {
    this.#frames.length = 0;
  }

  next(): SourceLine | undefined {
    while (this.#frames.length > 0) {
      const line = this.nextInBody();
      if (line) return line;
      const unclosed = this.#frames.pop()!.conditionals.at(-1);
      if (unclosed) fail(unclosed.opening, 'this conditional has no `.endif`');
    }
    return undefined;
  }

  /** As `next`, but it does not leave the present file or body. */
  nextInBody(): SourceLine | undefined {
    const frame = this.#frames[this.#frames.length - 1]!;
    const line = frame.waiting.pop() ?? this.#advance(frame);
    if (!line) return undefined;
    const spot = startOf(line);
    this.#budget.statements.spend(1, spot);
    this.#budget.characters.spend(line.text.length, spot);
    return line;
  }

  /** Takes the lines up to the `closer` that matches the directive at `opening`. */
  takeBody(opening: Spot, openers: readonly string[], closer: string): SourceLine[] {
    const body: SourceLine[] = [];
    let depth = 1;
    for (let line = this.nextInBody(); line; line = this.nextInBody()) {
      const directive = leadingDirective(line);
      if (directive && openers.includes(directive.name)) depth++;
      if (directive?.name === closer && --depth === 0) {
        if (directive.offset > 0) body.push({ ...line, text: line.text.slice(0, directive.offset), memo: undefined });
        return body;
      }
      body.push(line.memo ? line : inCall(line, line.call, this.#memosFor(line).of(line.text)));
    }
    fail(opening, `this has no ${quote(closer)}`);
  }

  #memosFor({ isAnnotation }: SourceLine): Memos {
    return isAnnotation ? this.#annotationMemos : this.#statementMemos;
  }

  #push(expansion: Expansion, isFile: boolean, from?: Spot): void {
    if (from && this.#frames.length > LIMITS.nesting) {
      fail(from, `macros, repetitions and includes exceed the limit of ${LIMITS.nesting} inside each other`);
    }
    const values = expansion.substitutions?.(0);
    this.#frames.push({ expansion, isFile, conditionals: [], waiting: [], values, round: 0, index: 0 });
  }

  #advance(frame: Frame): SourceLine | undefined {
    const { body, rounds, substitutions, call } = frame.expansion;
    if (frame.index === body.length) {
      if (frame.round + 1 >= rounds) return undefined;
      frame.values = substitutions?.(frame.round + 1);
      frame.round++;
      frame.index = 0;
    }
    const template = body[frame.index++]!;
    if (!frame.values || !template.text.includes('\\'))
      return template.call === call ? template : inCall(template, call);
    const line = substitute(template, frame.values, call, this.#memosFor(template));
    // The work of substituting counts even where the values are empty.
    this.#budget.characters.spend(Math.max(template.text.length - line.text.length, 0), startOf(line));
    if (line.isAnnotation || !line.text.includes(this.#punctuation.separator)) return line;
    frame.waiting = splitStatements(line, this.#punctuation.separator).reverse();
    return frame.waiting.pop();
  }
}
