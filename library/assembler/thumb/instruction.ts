import type { Datum } from '../dialect.ts';
import type { Instruction } from '../instructions/match.ts';
import { REGISTER, type Operand } from '../instructions/operands.ts';

/** A pending operand whose value is its distance from pc, which loads and `adr` round down to a word. */
export interface ThumbDatum extends Datum {
  readonly relativeTo?: 'pc' | 'word-aligned pc';
  /** The label is that of a value in a literal pool. */
  readonly isLiteral?: boolean;
}

export interface ThumbInstruction extends Instruction {
  /** The only size that it may have. */
  readonly bytes: 2 | 4 | undefined;
  readonly isInItBlock: boolean;
}

/** An operand that the source does not spell. */
export function implied(shape: string, { spot }: Pick<Operand, 'spot'>, value = 0): Operand {
  return { shape, value, spot };
}

export function hasShapes({ operands }: ThumbInstruction, ...shapes: string[]): boolean {
  return operands.length === shapes.length && operands.every(({ shape }, index) => shape === shapes[index]);
}

export function hasOnlyLowRegisters({ operands }: ThumbInstruction): boolean {
  return operands.every(({ shape, value }) => shape !== REGISTER || value < 8);
}
