// A random AVR program that wanders over all of flash, runs each of its instructions at most once, and returns.

import type { Board } from '../../../emulator/boards.ts';
import type { Layout } from '../../../emulator/isa/layout.ts';
import type { Dice } from '../dice.testing.ts';
import { randomBytes } from '../raw-code.testing.ts';
import { encode, Fragments, type Code, type Fragment } from './fragments.testing.ts';

export interface RandomProgram {
  /** All of it. What is not code is random. */
  readonly flash: Uint8Array;
  readonly entry: number;
  /** By address: the instructions that were drawn, as against those that prepare and connect them. */
  readonly drawn: ReadonlyMap<number, Layout>;
}

interface Piece {
  readonly address: number;
  readonly code: Code;
}

/** This fills about a third of flash, so that there is usually room where a jump lands. */
const FLASH_BYTES_PER_DRAW = 24;
const DRAWS_PER_STACK_MOVE = 32;

export const isSkip = ({ encoding: { op } }: Layout): boolean => op === 'cpse' || op.startsWith('skip_');

const jump = (target: number): Code => encode('jmp target', { target });

class FlashWriter {
  readonly flash: Uint8Array;
  readonly entry: number;
  readonly #isTaken: Uint8Array;
  readonly #anyAddress: () => number;
  /** Where control has got to. There is always room for a jump here. */
  #cursor: number;

  constructor(flash: Uint8Array, anyAddress: () => number) {
    this.flash = flash;
    this.#anyAddress = anyAddress;
    // The last word is where the program returns to.
    this.#isTaken = new Uint8Array(flash.length - 2);
    this.entry = this.#cursor = anyAddress() % (flash.length / 2);
  }

  /** Adds a fragment, drawing it again until there is room for it and its target. Returns its instruction's address. */
  add(draw: () => Fragment): number {
    for (let start = this.#cursor; ; start = this.#anyAddress()) {
      const { setup, instruction, target, distance } = draw();
      const code = [...setup, ...instruction];
      const end = start + 2 * code.length;
      const next = target ?? end + (distance ?? 0);
      // An instruction that is skipped, or a branch that is not taken, must lead to the same place.
      if (next !== end) code.push(...jump(next));
      const pieces: Piece[] = [{ address: start, code }];
      if (start !== this.#cursor) pieces.push({ address: this.#cursor, code: jump(start) });
      if (!this.#hasRoom([...pieces, { address: next, code: jump(0) }])) continue;
      for (const piece of pieces) this.#write(piece.address, piece.code);
      this.#cursor = next;
      return start + 2 * setup.length;
    }
  }

  #hasRoom(pieces: readonly Piece[]): boolean {
    return pieces.every(({ address, code }, index) => {
      const end = address + 2 * code.length;
      for (let byte = address; byte < end; byte += 2) if (this.#isTaken[byte] !== 0) return false;
      return pieces
        .slice(0, index)
        .every((other) => end <= other.address || other.address + 2 * other.code.length <= address);
    });
  }

  #write(address: number, code: Code): void {
    for (const [index, halfword] of code.entries()) {
      this.flash[address + 2 * index] = halfword;
      this.flash[address + 2 * index + 1] = halfword >> 8;
      this.#isTaken[address + 2 * index] = 1;
    }
  }
}

export function randomProgram(board: Board, rows: readonly Layout[], dice: Dice): RandomProgram {
  const fragments = new Fragments(board, dice);
  const writer = new FlashWriter(randomBytes(board.flash.bytes, dice), () => fragments.codeAddress());
  const skippable = rows.filter((row) => !isSkip(row));
  const twoWordRows = rows.filter(({ bytes }) => bytes === 4);
  // A third of the table is branches and flags, so half of the draws give every op the same chance.
  const ops = [...new Set(rows.map(({ encoding }) => encoding.op))];
  const rowsByOp = ops.map((op) => rows.filter(({ encoding }) => encoding.op === op));
  const drawn = new Map<number, Layout>();

  for (let count = 0; count < board.flash.bytes / FLASH_BYTES_PER_DRAW; count++) {
    if (count % DRAWS_PER_STACK_MOVE === 0) writer.add(() => ({ setup: [], instruction: fragments.moveStack() }));
    const row = dice.pick(dice.oneIn(2) ? rows : dice.pick(rowsByOp));
    const follower = isSkip(row) ? dice.pick(dice.oneIn(3) ? twoWordRows : skippable) : row;
    const skip = isSkip(row) ? fragments.draw(row).instruction : [];
    const address = writer.add(() => {
      const fragment = fragments.draw(follower);
      return { ...fragment, setup: [...fragment.setup, ...skip] };
    });
    drawn.set(address, follower).set(address - 2 * skip.length, row);
  }
  writer.add(() => ({ setup: fragments.pushReturnAddress(board.flash.bytes - 2), instruction: encode('ret', {}) }));
  return { flash: writer.flash, entry: writer.entry, drawn };
}
