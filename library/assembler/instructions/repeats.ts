// Unrolled code says the same few things many times, so an instruction's word is kept by its text.

import { encodeFields } from '../../../emulator/isa/layout.ts';
import type { Assembly } from '../assembly.ts';
import type { AssemblySymbol } from '../expressions/symbols.ts';
import type { Cursor } from '../text/cursor.ts';
import type { Spot } from '../text/line.ts';
import { addWord, type Match } from './match.ts';

interface Encoded {
  readonly word: number;
  readonly byteCount: number;
  /** The constants that it names. Setting one again makes a new symbol. */
  readonly constants: readonly AssemblySymbol[];
}

/** Code that never repeats itself would only keep the garbage collector busy. */
const MOST_KEPT = 2048;

export class RepeatedInstructions {
  readonly #assembly: Assembly;
  readonly #byText = new Map<string, Encoded>();

  constructor(assembly: Assembly) {
    this.#assembly = assembly;
  }

  /** If the instruction at `spot` has been kept, adds it and skips its operands. */
  replay(cursor: Cursor, spot: Spot): boolean {
    const { symbols } = this.#assembly;
    const known = this.#byText.get(cursor.text);
    if (known?.constants.every((constant) => symbols.find(constant.name) === constant)) {
      addWord(known.word, known.byteCount, this.#assembly, spot);
      cursor.offset = cursor.text.length;
      return true;
    }
    symbols.mentioned = [];
    return false;
  }

  /** For the instruction that `replay` has just turned down, if nothing but its text and constants decide its word. */
  keep({ form: { layout }, values }: Match, spot: Spot): void {
    const constants = this.#assembly.symbols.mentioned;
    if (this.#byText.size === MOST_KEPT || constants.some(({ value }) => value?.kind !== 'constant')) return;
    this.#byText.set(spot.line.text, { word: encodeFields(layout, values), byteCount: layout.bytes, constants });
    this.#assembly.symbols.mentioned = [];
  }

  forget(): void {
    this.#byText.clear();
  }
}
