// What a repeated instruction or annotation came to, kept by its text and the values of the constants that it names.

import type { SymbolTable } from './expressions/symbols.ts';
import type { SourceLine } from './text/line.ts';
import type { Memo } from './text/memo.ts';
import { Trie } from './trie.ts';

interface Results<Result> {
  readonly names: readonly string[];
  readonly byValues: Trie<bigint, Result>;
}

export class Repeats<Result> {
  readonly #symbols: SymbolTable;
  readonly #byMemo = new Map<Memo, Results<Result>>();

  constructor(symbols: SymbolTable) {
    this.#symbols = symbols;
  }

  /** If there is none, it starts to note the names that the line uses, for `keep`. */
  find({ memo }: SourceLine): Result | undefined {
    const results = memo && this.#byMemo.get(memo);
    const result = results && this.#placeIn(results)?.value;
    if (result === undefined) this.#symbols.mentioned = memo && !results ? new Set() : undefined;
    return result;
  }

  /** For the line that `find` has just turned down, if nothing but its text and its symbols decide the result. */
  keep({ memo }: SourceLine, result: Result): void {
    if (!memo) return;
    const { mentioned } = this.#symbols;
    if (mentioned) this.#byMemo.set(memo, { names: [...mentioned], byValues: new Trie() });
    this.#symbols.mentioned = undefined;
    const place = this.#placeIn(this.#byMemo.get(memo)!);
    if (place) place.value = result;
  }

  /** For when the same text may mean something else. */
  forget(): void {
    if (this.#byMemo.size > 0) this.#byMemo.clear();
  }

  /** Undefined if a name is not that of a constant. */
  #placeIn({ names, byValues }: Results<Result>): Trie<bigint, Result> | undefined {
    let place = byValues;
    for (const name of names) {
      const value = this.#symbols.constantNamed(name);
      if (value === undefined) return undefined;
      place = place.child(value);
    }
    return place;
  }
}
