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

/** A map whose keys are lists, which are given an item at a time so that a look-up builds nothing. */
export class Trie<Key, Value> {
  value: Value | undefined;
  /** Most have only one child, for which a `Map` would be slow to make and to ask. */
  #firstKey: Key | undefined;
  #first: Trie<Key, Value> | undefined;
  #others: Map<Key, Trie<Key, Value>> | undefined;

  child(key: Key): Trie<Key, Value> {
    if (!this.#first) this.#firstKey = key;
    if (key === this.#firstKey) return (this.#first ??= new Trie());
    let child = (this.#others ??= new Map<Key, Trie<Key, Value>>()).get(key);
    if (!child) this.#others.set(key, (child = new Trie()));
    return child;
  }
}
