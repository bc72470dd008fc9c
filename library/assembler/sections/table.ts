import type { Section } from '../../elf/index.ts';
import { SectionBuilder } from './section.ts';

/** What GNU takes a section to be when `.section` gives no flags. */
const KINDS_BY_NAME: readonly (readonly [RegExp, Section['kind']])[] = [
  [/^\.(text(\.|$)|init$|fini$)/, 'code'],
  [/^\.(rodata|progmem)(\.|$)/, 'constants'],
  [/^\.(data|(preinit|init|fini)_array)(\.|$)/, 'data'],
  [/^\.(bss|noinit)(\.|$)/, 'zeroed'],
];

export function kindByName(name: string): Section['kind'] {
  return KINDS_BY_NAME.find(([pattern]) => pattern.test(name))?.[1] ?? 'info';
}

/** The sections of one file, and which of them is being written. */
export class SectionTable {
  /** In the order of the object file. */
  readonly all: SectionBuilder[] = [];
  readonly #byName = new Map<string, SectionBuilder>();
  readonly #pushed: (readonly [SectionBuilder, SectionBuilder])[] = [];
  current: SectionBuilder = this.named('.text');
  #previous = this.current;

  constructor() {
    this.named('.data');
    this.named('.bss');
  }

  /** A section keeps the kind that it was first given. */
  named(name: string, kind = kindByName(name)): SectionBuilder {
    let section = this.#byName.get(name);
    if (!section) this.#byName.set(name, (section = this.add(name, kind)));
    return section;
  }

  /** A section of its own, even if another has its name. */
  add(name: string, kind: Section['kind']): SectionBuilder {
    const section = new SectionBuilder(name, kind);
    this.all.push(section);
    return section;
  }

  enter(section: SectionBuilder): void {
    [this.#previous, this.current] = [this.current, section];
  }

  enterPrevious(): void {
    this.enter(this.#previous);
  }

  push(): void {
    this.#pushed.push([this.#previous, this.current]);
  }

  /** Returns false if nothing was pushed. */
  pop(): boolean {
    const saved = this.#pushed.pop();
    if (saved) [this.#previous, this.current] = saved;
    return saved !== undefined;
  }
}
