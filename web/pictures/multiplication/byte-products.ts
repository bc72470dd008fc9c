// The 8 × 8 bit products that an AVR runs in a multiplication, sorted into a grid for each pair of named factors.

import { byteNamed, describeQuantity, type Recording, type Role } from '../../../library/index.ts';
import { instructionAt } from '../reading.ts';
import type { Site } from './methods.ts';
import { contentOf, latestValue } from './operands.ts';

export interface Factor {
  readonly name: string;
  /** Lowest first. Undefined for a register that no annotation names. */
  readonly bytes: readonly (number | undefined)[];
  /** From when it is known. */
  readonly position: number;
}

export interface ByteProduct {
  /** Which byte of the factor across, and of the factor down. */
  readonly column: number;
  readonly row: number;
  /** As r1:r0 receives it, with its sign. */
  readonly value?: number;
  /** Just after its instruction. */
  readonly position: number;
}

export interface Grid {
  readonly across: Factor;
  readonly down: Factor;
  readonly products: ByteProduct[];
}

/** Whether each operand is signed. */
const SIGNS: Readonly<Record<string, readonly [boolean, boolean]>> = {
  mul: [false, false],
  mulsu: [true, false],
  muls: [true, true],
};

function parsedAt(recording: Recording, step: number): { mnemonic: string; registers: number[] } {
  const text = instructionAt(recording, step);
  return {
    mnemonic: text.split(/\s/)[0]!,
    registers: Array.from(text.matchAll(/\br(\d+)/g), (match) => Number(match[1])),
  };
}

const bytesOf = (value: bigint, bits: number): number[] =>
  Array.from({ length: bits / 8 }, (_, index) => Number(BigInt.asUintN(8, value >> BigInt(8 * index))));

/** Which byte of which quantity a register holds. A copy holds the same as its original did. */
function byteIn(recording: Recording, register: number, position: number): Factor & { readonly index: number } {
  const { since, value } = contentOf(recording.trace, register, position);
  if (!value) {
    const {
      mnemonic,
      registers: [to = 0, from = 0],
    } = parsedAt(recording, since - 1);
    const isCopy = mnemonic === 'mov' || mnemonic === 'movw';
    return isCopy
      ? byteIn(recording, from + register - to, since - 1)
      : { name: `r${register}`, bytes: [undefined], position, index: 0 };
  }
  const part = byteNamed(value.name);
  const whole = part && latestValue(recording.trace, position, ({ name }) => name === part.whole);
  if (whole && part.index < whole.type.bits / 8) {
    const bytes = bytesOf(whole.value, whole.type.bits).with(part.index, Number(value.value));
    return { name: whole.name, bytes, position: 0, index: part.index };
  }
  const { name, registers } = value;
  return {
    name,
    bytes: bytesOf(value.value, 8 * registers.length),
    position: value.position,
    index: registers.toReversed().indexOf(register),
  };
}

const WRITTEN_BELOW: readonly Role[] = ['constant', 'modulus'];

export function gridsOf(recording: Recording, { start, end }: Site): Grid[] {
  const grids: Grid[] = [];
  for (let step = start.position; step < end.position; step++) {
    const { mnemonic, registers } = parsedAt(recording, step);
    if (!Object.hasOwn(SIGNS, mnemonic)) continue;
    const operands = registers.map((register) => byteIn(recording, register, step));
    const [x, y] = operands.map(({ bytes, index }, operand) => {
      const byte = bytes[index];
      return byte !== undefined && SIGNS[mnemonic]![operand] && byte > 127 ? byte - 256 : byte;
    });
    const [across, down] = (
      WRITTEN_BELOW.includes(describeQuantity(operands[0]!.name).role) ? operands.toReversed() : operands
    ) as [(typeof operands)[0], (typeof operands)[0]];
    let grid = grids.find((each) => each.across.name === across.name && each.down.name === down.name);
    if (!grid) grids.push((grid = { across, down, products: [] }));
    const value = x === undefined || y === undefined ? undefined : x * y;
    grid.products.push({ column: across.index, row: down.index, value, position: step + 1 });
  }
  return grids;
}
