// Macros and repetitions give the same few lines many times over. Lines with one text share a memo, so that what
// depends on the text alone is worked out once.

/** What a function of the text gave, from some offset up to `end`. */
export interface Reading {
  readonly read: unknown;
  readonly value: unknown;
  readonly end: number;
  /** That of another function, from the same offset. */
  readonly other: Reading | undefined;
}

export interface Memo {
  readonly text: string;
  /** By offset. `Cursor.once` fills it. */
  readonly readings: (Reading | undefined)[];
}

/** Source that never repeats itself would only keep the garbage collector busy. */
const MOST_CHARACTERS = 1_000_000;

/** Those of statements, or those of annotations, in which the same text means something else. */
export class Memos {
  readonly #byText = new Map<string, Memo>();
  #characters = 0;

  of(text: string): Memo | undefined {
    let memo = this.#byText.get(text);
    if (!memo && (this.#characters += text.length) <= MOST_CHARACTERS) {
      this.#byText.set(text, (memo = { text, readings: [] }));
    }
    return memo;
  }
}
