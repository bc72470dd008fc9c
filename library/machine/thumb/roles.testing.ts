// Each register of a generated sequence keeps one role. So any instruction may follow any other, run or be skipped,
// and still every address is mapped.

import type { Board } from '../../../emulator/boards.ts';
import { registerNames } from '../../assembler/index.ts';
import { hex } from '../../hex.ts';
import type { Program } from '../program/program.ts';
import type { Dice } from '../dice.testing.ts';

/**
 * - `data`: anything.
 * - `pointer`: a word address in scratch RAM.
 * - `table`: a word address in a table of such pointers, in flash or in RAM. Nothing is stored through it.
 * - `index`: 0 to 15.
 * - `zero`: 0, so that any kind of instruction can write a pointer without moving it.
 * - `target` and `link`: addresses of code.
 */
export type Role = 'data' | 'pointer' | 'table' | 'index' | 'zero' | 'target' | 'link';

/** How far a pointer or a table may wander in either direction. */
const REACH_BYTES = 1024;
const SCRATCH_OFFSET = 4 * REACH_BYTES;
const TABLES = ['flash_table', 'ram_table'];
const NAMES = registerNames('thumb').slice(0, 15);

/** One in each block of RAM. */
function scratchAddresses({ ram, bus }: Board): number[] {
  const blocks = new Set([ram.address, ...(bus?.ramBlocks ?? []).filter((block) => block > ram.address)]);
  return [...blocks].map((block) => block + SCRATCH_OFFSET);
}

export function tablesSource(board: Board, dice: Dice): string {
  const half = (): string =>
    `.word ${Array.from({ length: REACH_BYTES / 4 }, () => hex(dice.pick(scratchAddresses(board)))).join(', ')}`;
  return `.balign 4\n${half()}\nflash_table: ${half()}\n.data\n.balign 4\n${half()}\nram_table: ${half()}`;
}

export class Roles {
  readonly #dice: Dice;
  readonly #board: Board;
  readonly #roles: readonly Role[];
  #lastNamed: string[] = [];

  constructor(dice: Dice, board: Board) {
    const wanted: Role[] = ['pointer', 'pointer', 'table', 'table', 'index', 'zero', 'target'];
    const general = dice.shuffled([...wanted, ...Array<Role>(6).fill('data')]);
    this.#dice = dice;
    this.#board = board;
    this.#roles = [...general, 'pointer', dice.pick<Role>(['link', 'link', 'link', 'data', 'pointer', 'index'])];
  }

  all(role: Role): string[] {
    return NAMES.filter((_, number) => this.#roles[number] === role);
  }

  /** Favours the registers named last, which make hazards, and low ones, which make 16-bit instructions. */
  pick(role: Role, except: readonly string[] = []): string {
    const allowed = this.all(role).filter((name) => !except.includes(name));
    const favoured = this.#dice.oneIn(2) ? this.#lastNamed : NAMES.slice(0, 8);
    const best = allowed.filter((name) => favoured.includes(name));
    return this.#dice.pick(best.length > 0 && !this.#dice.oneIn(4) ? best : allowed);
  }

  noteNamed(names: string[]): void {
    this.#lastNamed = names;
  }

  /** A value that suits the role, as an expression. */
  constant(role: Role): string {
    if (role === 'table') return this.#dice.pick(TABLES);
    if (role === 'pointer') return hex(this.#dice.pick(scratchAddresses(this.#board)));
    if (role === 'data') return hex(this.#dice.operand());
    return String(role === 'index' ? this.#dice.below(16) : 0);
  }

  /** r0 to lr. */
  initialValues(program: Program): number[] {
    return this.#roles
      .map((role) => this.constant(role))
      .map((constant) => (TABLES.includes(constant) ? program.addressOf(constant) : Number(constant)));
  }
}
