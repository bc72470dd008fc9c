// What a stretch of a run has touched, so that later searches can pass over it.

import type { Board } from '../../../emulator/boards.ts';
import { STEP } from '../logs.ts';
import type { Wanted, Watchpoint } from './model.ts';

/** Addresses this far apart share their marks, which can only make a search look again in vain. */
const MOST_ADDRESSES = 1 << 17;
const MARKS = { read: 1, write: 2 };

export class Footprint {
  /** Two bits for each address. */
  readonly #marks: Uint8Array;
  readonly #mask: number;
  #registers = 0;

  constructor({ ram }: Board) {
    const addresses = Math.min(2 ** Math.ceil(Math.log2(ram.bytes)), MOST_ADDRESSES);
    this.#marks = new Uint8Array(addresses / 4);
    this.#mask = addresses - 1;
  }

  add(log: Uint32Array): void {
    const [marks, mask] = [this.#marks, this.#mask];
    let registers = 0;
    for (let step = 0; step < log.length; step += STEP.words) {
      registers |= log[step + STEP.writes]!;
      const sizes = log[step + STEP.sizes]!;
      if (sizes === 0) continue;
      const mark = (sizes & 0xffff ? MARKS.read : 0) | (sizes >>> 16 ? MARKS.write : 0);
      const first = log[step + STEP.dataAddress]! & mask;
      const end = first + Math.max(sizes & 0xffff, sizes >>> 16);
      for (let address = first; address < end; address++) marks[(address & mask) >> 2]! |= mark << (2 * (address & 3));
    }
    this.#registers |= registers;
  }

  mayHold({ watchpoints = [], register }: Wanted): boolean {
    const hasRegister = register !== undefined && ((this.#registers >>> register) & 1) === 1;
    return hasRegister || watchpoints.some((watchpoint) => this.#isMarked(watchpoint));
  }

  #isMarked({ address: first, bytes, on }: Watchpoint): boolean {
    for (let address = first; address < first + Math.min(bytes, MOST_ADDRESSES); address++) {
      if ((this.#marks[(address & this.#mask) >> 2]! >> (2 * (address & 3))) & MARKS[on]) return true;
    }
    return false;
  }
}
