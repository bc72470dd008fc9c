// Records that stay in this browser. Every tab sees the same ones, and the page works on where storage is blocked.

import { createStore, del, entries, get, update, type UseStore } from 'idb-keyval';
import type { ZodMiniType } from 'zod/mini';

export interface Stored<Value> {
  readonly records: ReadonlyMap<string, Value>;
  /** Storage is blocked or full, so the latest changes last only as long as the page. */
  readonly isVolatile: boolean;
}

export class LocalStore<Value> {
  /** Settles once the records have been read, or have proved to be out of reach. */
  readonly loaded: Promise<void>;
  readonly #schema: ZodMiniType<Value>;
  readonly #database: UseStore;
  readonly #otherTabs: BroadcastChannel;
  readonly #listeners = new Set<() => void>();
  /** The keys whose latest value is only in memory. */
  readonly #unsaved = new Set<string>();
  #snapshot: Stored<Value> = { records: new Map(), isVolatile: false };

  /**
   * `schema` must check a version, and convert the older ones. A record that it rejects may be a later release's, so it
   * is neither shown nor overwritten.
   */
  constructor(name: string, schema: ZodMiniType<Value>) {
    this.#schema = schema;
    this.#database = createStore(`twiddle-lab-${name}`, name);
    this.#otherTabs = new BroadcastChannel(`twiddle-lab-${name}`);
    this.#otherTabs.onmessage = ({ data: key }: MessageEvent<string>) => void this.#reread(key);
    this.loaded = this.#load();
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly getSnapshot = (): Stored<Value> => this.#snapshot;

  /** `change` is given what is stored at that very moment, so that one tab cannot undo another's change unawares. */
  async update(key: string, change: (stored: Value | undefined) => Value): Promise<Value> {
    await this.loaded;
    const inMemory = (): Value | undefined => this.#snapshot.records.get(key);
    let value!: Value;
    try {
      const changeStored = (raw: unknown): Value => {
        const stored = raw === undefined ? undefined : this.#schema.parse(raw);
        return (value = change(this.#unsaved.has(key) ? inMemory() : stored));
      };
      await update(key, changeStored, this.#database);
      this.#unsaved.delete(key);
      this.#otherTabs.postMessage(key);
    } catch {
      value = change(inMemory());
      this.#unsaved.add(key);
    }
    this.#publish(key, value);
    return value;
  }

  async remove(key: string): Promise<void> {
    try {
      await del(key, this.#database);
      this.#otherTabs.postMessage(key);
    } catch {
      // Storage is blocked, so the record was only in memory.
    }
    this.#unsaved.delete(key);
    this.#publish(key, undefined);
  }

  async #load(): Promise<void> {
    try {
      const stored = await entries<string, unknown>(this.#database);
      for (const [key, raw] of stored) this.#publish(key, this.#schema.safeParse(raw).data);
    } catch {
      // The first update finds out too, and says so when there is something to lose.
    }
  }

  async #reread(key: string): Promise<void> {
    const raw = await get<unknown>(key, this.#database);
    if (!this.#unsaved.has(key)) this.#publish(key, this.#schema.safeParse(raw).data);
  }

  #publish(key: string, value: Value | undefined): void {
    const records = new Map(this.#snapshot.records);
    if (value === undefined) records.delete(key);
    else records.set(key, value);
    this.#snapshot = { records, isVolatile: this.#unsaved.size > 0 };
    for (const listener of this.#listeners) listener();
  }
}
