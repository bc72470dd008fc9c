// The C preprocessor, as `gcc -x assembler-with-cpp` runs it. It comes before the scanner, because a macro may hold
// several statements, or a comment.

import type { Board } from '../../../emulator/boards.ts';
import { LIMITS, type Budget } from '../limits.ts';
import { linesOf, type FileFinder, type SourceFile } from '../text/files.ts';
import { asWritten, fail, plainLine, quote, startOf, type SourceLine, type Spot } from '../text/line.ts';
import type { Punctuation } from '../text/scan.ts';
import { shieldAnnotation } from './annotations.ts';
import { builtInHeader } from './avr-io.ts';
import { holds, type Questions } from './condition.ts';
import { Definitions, expectMacroName, readDefinition } from './definitions.ts';
import { Expander, type LaterLines } from './expand.ts';
import { logicalLines } from './lines.ts';
import { predefinedMacros } from './predefined.ts';
import { spell, tokenise, withoutBlanks, type Token } from './tokens.ts';

/** The text of each macro by its name, which may have parameters after it. */
export type Defines = Readonly<Record<string, string | number>>;

interface Setting {
  readonly files: FileFinder;
  readonly board: Board;
  readonly budget: Budget;
  readonly punctuation: Punctuation;
  readonly defines?: Defines;
}

/** A file that is being read. A conditional must end in the file where it began. */
interface Frame {
  readonly file: SourceFile;
  readonly lines: readonly SourceLine[];
  readonly conditionals: Conditional[];
  index: number;
}

interface Conditional {
  readonly opening: Spot;
  /** `waiting` until a branch holds, and `done` after it or inside a branch that does not. */
  state: 'waiting' | 'taking' | 'done';
  hasElse: boolean;
}

interface Directive extends Spot {
  readonly name: string;
  readonly end: number;
}

/** Any other line that starts with `#` is text, and a comment to the assembler. */
const DIRECTIVE =
  /^(\s*)#\s*(define|undef|include|include_next|import|(?:el)?if(?:n?def)?|else|endif|error|warning|pragma|line|ident)\b/;

export function preprocess(file: SourceFile, setting: Setting): SourceLine[] {
  return new Preprocessor(setting).run(file);
}

class Preprocessor implements LaterLines, Questions {
  readonly #setting: Setting;
  readonly #definitions = new Definitions();
  readonly #expander: Expander;
  readonly #frames: Frame[] = [];
  readonly #linesByFile = new Map<SourceFile, readonly SourceLine[]>();
  /** The texts that have said `#pragma once`. One file may have several paths. */
  readonly #readOnce = new Set<string>();

  constructor(setting: Setting) {
    this.#setting = setting;
    this.#expander = new Expander(this.#definitions, setting.budget);
    let count = 0;
    this.#definitions.add({ name: '__COUNTER__', body: () => String(count++) });
    this.#definitions.add({ name: '__LINE__', body: (use) => String(asWritten(use).line.number) });
    this.#definitions.add({ name: '__FILE__', body: ({ line }) => JSON.stringify(line.file) });
    for (const [name, value] of Object.entries({ ...predefinedMacros(setting.board), ...setting.defines })) {
      const line = plainLine(`${name} ${value}`, '<command line>', 1);
      this.#definitions.add(readDefinition(tokenise(line), startOf(line)));
    }
  }

  run(file: SourceFile): SourceLine[] {
    const output: SourceLine[] = [];
    this.#open(file);
    while (this.#frames.length > 0) {
      const line = this.#nextText();
      if (!line) this.#close();
      else if (!this.#definitions.occurIn(line.text)) output.push(line);
      else {
        const expanded = this.#spell(this.#expander.expand(this.#tokenise(line), this));
        if (expanded) output.push(expanded);
      }
    }
    return output;
  }

  startWithBracket(): boolean {
    const { lines, index } = this.#frame;
    return /^\s*\(/.test(lines[index]?.text ?? '');
  }

  next(): Token[] | undefined {
    const line = this.#nextText();
    return line && this.#tokenise(line);
  }

  isDefined(name: string): boolean {
    return this.#definitions.get(name) !== undefined;
  }

  hasInclude(header: readonly Token[], spot: Spot): boolean {
    return this.#findHeader(header, spot).file !== undefined;
  }

  get #frame(): Frame {
    return this.#frames[this.#frames.length - 1]!;
  }

  get #isSkipping(): boolean {
    return (this.#frame.conditionals.at(-1)?.state ?? 'taking') !== 'taking';
  }

  #open(file: SourceFile): void {
    const lines = this.#linesByFile.get(file) ?? logicalLines(linesOf(file), this.#setting.budget);
    this.#linesByFile.set(file, lines);
    this.#frames.push({ file, lines, conditionals: [], index: 0 });
  }

  #close(): void {
    const unclosed = this.#frames.pop()!.conditionals.at(-1);
    if (unclosed) fail(unclosed.opening, 'this conditional has no `#endif` (a comment may start with `//`)');
  }

  /** Carries out the directives on the way. Undefined at the end of a file. */
  #nextText(): SourceLine | undefined {
    for (let frame = this.#frame; frame.index < frame.lines.length; frame = this.#frame) {
      const line = frame.lines[frame.index++]!;
      const match = DIRECTIVE.exec(line.text);
      if (match) this.#carryOut({ line, offset: match[1]!.length, name: match[2]!, end: match[0].length });
      else if (frame.conditionals.length === 0 || !this.#isSkipping) return line;
    }
    return undefined;
  }

  #carryOut(directive: Directive): void {
    const { name, line, end } = directive;
    this.#setting.budget.statements.spend(1, directive);
    if (name.startsWith('if')) return this.#startConditional(directive);
    if (name.startsWith('el') || name === 'endif') return this.#continueConditional(directive);
    if (this.#isSkipping) return;
    const rest = line.text.slice(end).trim();
    if (name === 'define') this.#definitions.add(readDefinition(this.#tokenise(line, end), directive));
    if (name === 'undef') this.#definitions.remove(expectMacroName(this.#tokenise(line, end)[0], directive));
    if (name === 'include') this.#include(directive);
    if (name === 'error') fail(directive, `#error ${rest}`.trimEnd());
    if (name === 'pragma' && /^once\b/.test(rest)) this.#readOnce.add(this.#frame.file.text);
    if (name === 'pragma' && /^p(ush|op)_macro\b/.test(rest)) fail(directive, `${quote(rest)} is not supported`);
    if (name === 'include_next' || name === 'import')
      fail(directive, `\`#${name}\` is not supported: use \`#include\``);
  }

  #startConditional(directive: Directive): void {
    const state = this.#isSkipping ? 'done' : this.#holds(directive) ? 'taking' : 'waiting';
    this.#frame.conditionals.push({ opening: directive, state, hasElse: false });
  }

  #continueConditional(directive: Directive): void {
    const { name } = directive;
    const { conditionals } = this.#frame;
    const conditional = conditionals.at(-1) ?? fail(directive, `this \`#${name}\` has no \`#if\``);
    if (name === 'endif') return void conditionals.pop();
    if (conditional.hasElse) fail(directive, `\`#${name}\` may not follow \`#else\``);
    conditional.hasElse = name === 'else';
    if (conditional.state !== 'waiting') conditional.state = 'done';
    else if (name === 'else' || this.#holds(directive)) conditional.state = 'taking';
  }

  #holds(directive: Directive): boolean {
    const { name, line, end } = directive;
    const tokens = this.#tokenise(line, end);
    if (name.endsWith('def')) return this.isDefined(expectMacroName(tokens[0], directive)) !== name.endsWith('ndef');
    return holds(withoutBlanks(this.#expander.expand(tokens, 'condition')), directive, this);
  }

  #include(directive: Directive): void {
    const tokens = this.#tokenise(directive.line, directive.end);
    const spot = tokens[0] ?? directive;
    const { file, name, beside } = this.#findHeader(tokens, spot);
    if (!file) return this.#setting.files.refuse(name, beside, spot);
    if (this.#readOnce.has(file.text)) return;
    if (this.#frames.length > LIMITS.nesting) {
      const cause = this.#frames.some((frame) => frame.file === file) ? `: ${file.path} includes itself` : '';
      fail(spot, `\`#include\` exceeds the limit of ${LIMITS.nesting} inside each other${cause}`);
    }
    this.#setting.budget.preprocessed.spend(file.text.length, spot);
    this.#open(file);
  }

  #findHeader(tokens: readonly Token[], spot: Spot): { file?: SourceFile; name: string; beside?: string } {
    const { files, board } = this.#setting;
    const written = this.#spell(tokens[0]?.mayExpand ? this.#expander.expand(tokens) : tokens)?.text ?? '';
    const [, quoted, angled] = /^"([^"]+)"|^<([^>]+)>/.exec(written) ?? fail(spot, 'expected "FILE" or <FILE>');
    const name = quoted ?? angled!;
    const beside = quoted === undefined ? undefined : this.#frame.file.path;
    return { file: files.find(name, beside) ?? builtInHeader(name, board), name, beside };
  }

  #tokenise(line: SourceLine, start = 0): Token[] {
    const { budget, punctuation } = this.#setting;
    const tokens = tokenise(line, start);
    budget.tokens.spend(tokens.length, startOf(line));
    return line.text.includes(`${punctuation.comment}:`) ? shieldAnnotation(tokens, punctuation.comment) : tokens;
  }

  #spell(tokens: readonly Token[]): SourceLine | undefined {
    const line = spell(tokens);
    if (line) this.#setting.budget.preprocessed.spend(line.text.length, startOf(line));
    return line;
  }
}
