// Decides which work a visit opens, and keeps the address and the saved copy in step with it.
//
// Saved work changes only when someone edits that very work. An edit of a link's files makes a new record, and so does
// an edit of a record that another tab has saved meanwhile.

import { addNotice, changeAddress, currentAddress } from '../../links/address.ts';
import { LocalStore } from '../../storage/local-store.ts';
import { packWork, SAVED_WORK, TOO_LARGE, unpackWork, type SavedWork } from './formats.ts';
import { NO_WORK, type Work } from './work.ts';

export const SAVED = new LocalStore<SavedWork>('work', SAVED_WORK);

export type SavedEntry = readonly [id: string, record: SavedWork];

/** The latest first. */
export const byAge = (records: ReadonlyMap<string, SavedWork>): SavedEntry[] =>
  [...records].sort(([, a], [, b]) => b.savedAt - a.savedAt);

export interface Opened {
  readonly work: Work;
  /** The record that it is saved in. Work from a link has none until it is edited. */
  readonly id?: string;
  /** The latest edit has not reached storage yet. */
  readonly isSaving: boolean;
  /** Differs each time that other work is opened. */
  readonly visit: number;
}

/** One opened work, and how far storage and the address have got with it. */
interface Draft {
  work: Work;
  cpu: string;
  saved?: SavedEntry;
  isEdited: boolean;
  packed?: string;
  readonly visit: number;
}

/** Kept with an entry of the history, where a reload finds it but a copied link does not. */
interface TabMemory {
  readonly id?: string;
  readonly writer?: string;
}

const FORKED = 'Another tab has changed this work, so yours is now saved beside it. “Saved work” lists both.';
const NOT_IN_LINK = 'These files are too large for a link. To pass them on, download them.';

const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-');
const THIS_PAGE = newId();

/** Saves happen one after another, also across pages, and an opening waits for them. */
let saving: Promise<void> = Promise.resolve();

function remember(saved?: SavedEntry): void {
  const [known, memory] = [history.state as TabMemory | null, { id: saved?.[0], writer: saved?.[1].writer }];
  if (known?.id !== memory.id || known?.writer !== memory.writer) history.replaceState(memory, '');
}

export class WorkSession {
  readonly #kernel: string;
  readonly #listeners = new Set<() => void>();
  #draft?: Draft;
  #snapshot?: Opened;
  /** The visit that the page is on show for. */
  #visit?: number;

  /** `kernel` is empty for a user's own files. */
  constructor(kernel: string) {
    this.#kernel = kernel;
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** Undefined while it opens. */
  readonly getSnapshot = (): Opened | undefined => this.#snapshot;

  /** A link that differs only in its moment or its CPU keeps the work that is open. */
  async arrive(cpu: string): Promise<void> {
    const { visit, fields } = currentAddress();
    this.#visit = visit;
    const open = this.#draft;
    if (open && fields.work !== undefined && fields.work === open.packed) {
      open.isEdited ||= open.cpu !== cpu && open.saved !== undefined;
      open.cpu = cpu;
      return this.#show(open);
    }
    this.#draft = undefined;
    this.#publish();
    await Promise.all([saving, SAVED.loaded]);
    const found = await this.#find(cpu, fields.work, fields.saved);
    if (this.#visit === visit) this.#show({ ...found, cpu, visit, isEdited: false });
  }

  /** Whatever is still to be saved will be, but the address is now another page's. */
  leave(): void {
    this.#visit = undefined;
  }

  readonly edit = (change: (work: Work) => Work): void => {
    const draft = this.#draft;
    if (draft) this.#show(Object.assign(draft, { work: change(draft.work), isEdited: true }));
  };

  async #find(cpu: string, packed?: string, wanted?: string): Promise<Pick<Draft, 'work' | 'saved'>> {
    const all = byAge(SAVED.getSnapshot().records).filter(([, { kernel }]) => kernel === this.#kernel);
    const ofCpu = all.filter(([, record]) => record.cpu === cpu);
    const memory = history.state as TabMemory | null;
    // The address can be a moment behind the saved copy, so this tab's own record comes first.
    const own = all.find(([id, { writer }]) => id === memory?.id && (writer === memory.writer || packed === TOO_LARGE));
    const saved = own ?? (packed === undefined ? (all.find(([id]) => id === wanted) ?? ofCpu[0]) : undefined);
    if (saved || packed === undefined) return { work: saved?.[1].work ?? NO_WORK, saved };
    const work = await unpackWork(packed);
    if (typeof work === 'string') {
      addNotice(work);
      return { work: NO_WORK };
    }
    const json = JSON.stringify(work);
    return { work, saved: ofCpu.find(([, record]) => JSON.stringify(record.work) === json) };
  }

  #show(draft: Draft): void {
    this.#draft = draft;
    this.#publish();
    const { work } = draft;
    // Of several edits that wait their turn, only the last is written.
    saving = saving.then(() => (draft.work === work ? this.#write(draft) : undefined));
  }

  async #write(draft: Draft): Promise<void> {
    if (draft.isEdited) await this.#save(draft);
    const packed = await packWork(draft.work);
    if (draft !== this.#draft || this.#visit !== currentAddress().visit) return;
    if (packed === TOO_LARGE && draft.packed !== packed) addNotice(NOT_IN_LINK);
    draft.packed = packed;
    remember(draft.saved);
    changeAddress({ work: packed, saved: undefined });
    this.#publish();
  }

  async #save(draft: Draft): Promise<void> {
    const [id = newId(), base] = draft.saved ?? [];
    const savedAt = Math.max(Date.now(), (base?.savedAt ?? 0) + 1);
    const { work, cpu } = draft;
    const record: SavedWork = { version: 1, kernel: this.#kernel, cpu, work, savedAt, writer: THIS_PAGE };
    const stored = await SAVED.update(id, (old) => (old && old.savedAt !== base?.savedAt ? old : record));
    draft.saved = stored === record ? [id, record] : undefined;
    if (draft.saved) {
      draft.isEdited = draft.work !== work || draft.cpu !== cpu;
      return;
    }
    addNotice(FORKED);
    await this.#save(draft);
  }

  #publish(): void {
    const draft = this.#draft;
    this.#snapshot = draft && { work: draft.work, id: draft.saved?.[0], isSaving: draft.isEdited, visit: draft.visit };
    for (const listener of this.#listeners) listener();
  }
}
