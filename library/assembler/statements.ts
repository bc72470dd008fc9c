// Tells what kind each statement is, and hands it to what carries it out.

import type { RegisterNamer } from './annotations/register-names.ts';
import type { Assembly, Directive } from './assembly.ts';
import { directiveTable } from './directives/index.ts';
import { callMacro } from './directives/macros.ts';
import { assignSymbol } from './directives/symbols.ts';
import { Cursor } from './text/cursor.ts';
import { fail, quote } from './text/line.ts';
import { suggestion } from './text/suggest.ts';

/** The first word of a statement. */
interface Head {
  readonly name: string;
  readonly lowerCase: string;
  readonly isLabel: boolean;
  readonly directive: Directive | undefined;
}

export function runStatements(assembly: Assembly, namer?: RegisterNamer): void {
  const { input, annotations } = assembly;
  const runner = new StatementRunner(assembly, namer);
  for (let line = input.next(); line; line = input.next()) {
    if (line.isAnnotation) annotations.add(line);
    else for (const cursor = new Cursor(line); !cursor.atEnd;) runner.run(cursor);
  }
}

class StatementRunner {
  readonly #assembly: Assembly;
  readonly #directives: ReadonlyMap<string, Directive>;
  readonly #namer: RegisterNamer | undefined;

  constructor(assembly: Assembly, namer: RegisterNamer | undefined) {
    this.#assembly = assembly;
    this.#directives = directiveTable(assembly.instructions.directives);
    this.#namer = namer;
  }

  /** Takes a label, or else the rest of the line. */
  run(cursor: Cursor): void {
    const assembly = this.#assembly;
    const spot = cursor.spot();
    const { name, lowerCase, isLabel, directive } = cursor.once(this.#readHead);
    if (isLabel) {
      assembly.budget.statements.spend(cursor.atEnd ? 0 : 1, spot);
      return assembly.defineLabel(name, spot);
    }
    const macro = directive ? undefined : assembly.macros.get(lowerCase);
    if (cursor.next === '=') assignSymbol(name, cursor, assembly, spot);
    else if (directive) directive(cursor, assembly, spot);
    else if (macro) callMacro(macro, cursor, assembly, spot);
    else if (name[0] === '.') {
      fail(spot, `${quote(name)} is not a supported directive${suggestion(lowerCase, this.#directives.keys())}`);
    } else {
      assembly.instructions.statement(name, cursor, spot);
      this.#namer?.nameOperands(name, spot);
    }
    cursor.expectEnd();
  }

  readonly #readHead = (cursor: Cursor): Head => {
    const name = cursor.peekWord();
    if (name === '') cursor.expected('a label, an instruction or a directive');
    cursor.skip(name.length);
    const lowerCase = name.toLowerCase();
    const directive = name[0] === '.' ? this.#directives.get(lowerCase) : undefined;
    return { name, lowerCase, isLabel: cursor.take(':'), directive };
  };
}
