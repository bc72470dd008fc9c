// Random AVR instructions, each with the few before it that keep it inside the chip's memories.

import type { Board } from '../../../emulator/boards.ts';
import { POINTERS } from '../../../emulator/isa/avr/fields.ts';
import { AVR } from '../../../emulator/isa/avr/index.ts';
import type { FieldValues } from '../../../emulator/isa/encoding.ts';
import { exampleWord } from '../../../emulator/isa/examples.ts';
import { featuresOf } from '../../../emulator/isa/features.ts';
import { decodeFields, encodeFields, layOut, type Layout } from '../../../emulator/isa/layout.ts';
import type { Dice } from '../dice.testing.ts';

/** Instructions, as halfwords. */
export type Code = readonly number[];

export interface Fragment {
  readonly setup: Code;
  readonly instruction: Code;
  /** Where it may send control: a byte address, or a distance from the next instruction. */
  readonly target?: number;
  readonly distance?: number;
}

export const ROWS: readonly Layout[] = AVR.encodings.map((encoding) => layOut(encoding, AVR));
const ROWS_BY_SYNTAX = new Map(ROWS.map((row) => [row.encoding.syntax, row]));

/** Data addresses, from the data sheets. */
const IO = { gpior0: 0x3e, gpior1: 0x4a, gpior2: 0x4b, rampz: 0x5b, eind: 0x5c, spl: 0x5d, sph: 0x5e, sreg: 0x5f };
const FIRST_PORT = 0x20;
const SCRATCH = 16;
/** Loads and stores favour a few bytes of RAM, so that what is stored is often loaded again. */
const FAVOURED_BYTES = 64;
/** In pages of 256 bytes: how far sp starts from the ends of RAM, which leaves it room to wander. */
const STACK_MARGIN = 2;

function encodeRow(row: Layout, values: FieldValues): Code {
  const word = encodeFields(row, values);
  return row.bytes === 2 ? [word] : [word >>> 16, word & 0xffff];
}

export const encode = (syntax: string, values: FieldValues): Code => encodeRow(ROWS_BY_SYNTAX.get(syntax)!, values);

const loadByte = (register: number, byte: number): Code => encode('ldi rd16, byte', { rd16: register, byte });
const loadPair = (low: number, value: number): Code => [...loadByte(low, value), ...loadByte(low + 1, value >> 8)];
const setPort = (address: number, byte: number): Code => [
  ...loadByte(SCRATCH, byte),
  ...encode('out port, rr', { port: address - FIRST_PORT, rr: SCRATCH }),
];

export class Fragments {
  readonly #board: Board;
  readonly #dice: Dice;
  readonly #ioAddresses: readonly number[];
  readonly #returnAddressBytes: number;

  constructor(board: Board, dice: Dice) {
    const features = featuresOf(board);
    this.#board = board;
    this.#dice = dice;
    const { rampz, eind, ...common } = IO;
    const optional = [features.includes('rampz') ? rampz : [], features.includes('eind') ? eind : []].flat();
    this.#ioAddresses = [...Object.values(common), ...optional];
    this.#returnAddressBytes = features.includes('eind') ? 3 : 2;
  }

  draw(row: Layout): Fragment {
    const values = decodeFields(row, exampleWord(row, this.#dice.word))!;
    const { setup = [], fields, target } = this.#tame(row.encoding.op, values);
    return { setup, instruction: encodeRow(row, { ...values, ...fields }), target, distance: values.label };
  }

  moveStack(): Code {
    return [...setPort(IO.sph, this.#stackPage()), ...setPort(IO.spl, this.#dice.word())];
  }

  pushReturnAddress(byteAddress: number): Code {
    return Array.from({ length: this.#returnAddressBytes }, (_, byte) => [
      ...loadByte(SCRATCH, byteAddress >> (1 + 8 * byte)),
      ...encode('push rr', { rr: SCRATCH }),
    ]).flat();
  }

  codeAddress(limit: number = this.#board.flash.bytes): number {
    return 2 * this.#dice.below(limit / 2);
  }

  #tame(op: string, values: FieldValues): { setup?: Code; fields?: FieldValues; target?: number } {
    switch (op) {
      case 'load':
      case 'store':
        return this.#accessData(values);
      case 'in':
      case 'out': {
        const address = this.#dice.pick(this.#ioAddresses);
        return { setup: this.#prepareStore(address, values.rr), fields: { port: address - FIRST_PORT } };
      }
      case 'change_port_bit':
      case 'skip_on_port_bit':
        return { fields: { port: IO.gpior0 - FIRST_PORT } };
      case 'lpm':
        return { setup: this.#pointAtFlash(values.extended === 1) };
      case 'jmp':
      case 'call': {
        const target = this.codeAddress();
        return { target, fields: { target } };
      }
      case 'ijmp':
      case 'icall': {
        const target = this.codeAddress(values.extended ? undefined : Math.min(this.#board.flash.bytes, 0x20000));
        const eind = values.extended ? setPort(IO.eind, target >> 17) : [];
        return { target, setup: [...eind, ...loadPair(POINTERS.Z, target >> 1)] };
      }
      case 'ret':
      case 'reti': {
        const target = this.codeAddress();
        return { target, setup: this.pushReturnAddress(target) };
      }
      default:
        return {};
    }
  }

  #accessData(values: FieldValues): { setup: Code; fields?: FieldValues } {
    const { pointer, rr, displacement = 0, pre_decrement = 0, post_increment = 0 } = values;
    const isPointer = (register?: number): boolean => register !== undefined && (register & ~1) === pointer;
    const address = this.#dataAddress();
    // The manual leaves it undefined to move a byte of a pointer while it changes.
    const isUndefined = pre_decrement + post_increment > 0 && isPointer(address);
    // simavr writes X back even when it has not changed, which undoes a store to X itself.
    const isLostBySimavr = pointer === POINTERS.X && rr !== undefined && isPointer(address);
    if (isUndefined || isLostBySimavr || (address === IO.sph && isPointer(rr))) return this.#accessData(values);
    const setup = this.#prepareStore(address, rr);
    if (pointer === undefined) return { setup, fields: { address } };
    return { setup: [...setup, ...loadPair(pointer, address - displacement + pre_decrement)] };
  }

  #dataAddress(): number {
    const { ram } = this.#board;
    const dice = this.#dice;
    switch (dice.below(6)) {
      case 0:
        return dice.below(FIRST_PORT);
      case 1:
        return dice.pick(this.#ioAddresses);
      case 2:
        // A page's first or last byte, where a pointer carries.
        return ram.address + 256 * dice.below(ram.bytes / 256) + dice.pick([0, 255]);
      case 3:
        return ram.address + dice.below(FAVOURED_BYTES);
      default:
        return ram.address + dice.below(ram.bytes);
    }
  }

  /** Any byte may go anywhere, except that sp must stay in RAM. */
  #prepareStore(address: number, source: number | undefined): Code {
    if (address !== IO.sph || source === undefined) return [];
    return [...loadByte(SCRATCH, this.#stackPage()), ...encode('mov rd, rr', { rd: source, rr: SCRATCH })];
  }

  #stackPage(): number {
    const { ram } = this.#board;
    return ram.address / 256 + STACK_MARGIN + this.#dice.below(ram.bytes / 256 - 2 * STACK_MARGIN);
  }

  #pointAtFlash(isExtended: boolean): Code {
    const reach = Math.min(this.#board.flash.bytes, isExtended ? Infinity : 0x10000);
    const endOfBank = this.#dice.oneIn(4) ? 0xffff : 0;
    const address = (this.#dice.below(reach) | endOfBank) % reach;
    return [...(isExtended ? setPort(IO.rampz, address >> 16) : []), ...loadPair(POINTERS.Z, address)];
  }
}
