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
