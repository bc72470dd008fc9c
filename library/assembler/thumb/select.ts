// Chooses the encoding of a Thumb instruction: the first row that takes it, and so the narrowest.

import type { Board } from '../../../emulator/boards.ts';
import { featuresOf, type Feature } from '../../../emulator/isa/features.ts';
import { refuseOperands } from '../instructions/explain.ts';
import type { Form } from '../instructions/forms.ts';
import { hasShape, matchForm, type Match } from '../instructions/match.ts';
import { fail, quote } from '../text/line.ts';
import { fallbackFor } from './fallbacks.ts';
import type { ThumbInstruction } from './instruction.ts';
import { THUMB_FORMS } from './notation.ts';
import { rewrite } from './rewrites.ts';

export class Selector {
  readonly #board: Board;
  readonly #features: readonly Feature[];

  constructor(board: Board) {
    this.#board = board;
    this.#features = featuresOf(board);
  }

  attempt(written: ThumbInstruction): Match | undefined {
    const instruction = rewrite(written);
    const match = this.direct(instruction);
    if (match) return match;
    const fallback = fallbackFor(instruction);
    return fallback && this.direct(fallback);
  }

  select(instruction: ThumbInstruction): Match {
    return this.attempt(instruction) ?? this.#refuse(rewrite(instruction));
  }

  /** Only as the instruction is, with no rewriting. */
  direct(instruction: ThumbInstruction): Match | undefined {
    for (const form of THUMB_FORMS.formsOf(instruction.mnemonic)) {
      const match =
        hasSize(form, instruction) && suitsContext(form, instruction) && matchForm(form, instruction, this.#features);
      if (match) return match;
    }
    return undefined;
  }

  #refuse(instruction: ThumbInstruction): never {
    const { written, mnemonic, operands, spot, bytes, isInItBlock } = instruction;
    const forms = THUMB_FORMS.formsOf(mnemonic);

    const shaped = forms.filter((form) => hasShape(form, operands));
    const inContext = shaped.filter((form) => suitsContext(form, instruction));
    const sized = inContext.filter((form) => hasSize(form, instruction));
    const where = `${isInItBlock ? 'inside' : 'outside'} an IT block`;
    if (shaped.length > 0 && inContext.length === 0) fail(spot, `${quote(written)} may not stand ${where}`);
    if (shaped.length > 0 && sized.length === 0) {
      const depends = shaped.some((form) => hasSize(form, instruction)) ? ` ${where}` : '';
      fail(spot, `${quote(written)} has no ${8 * bytes!}-bit encoding with these operands${depends}`);
    }
    refuseOperands(instruction, shaped.length > 0 ? sized : forms, THUMB_FORMS.notation, this.#board);
  }
}

function hasSize({ layout }: Form, { bytes }: ThumbInstruction): boolean {
  return bytes === undefined || bytes === layout.bytes;
}

/** By the marks in the row's syntax, which fields.ts of the table explains. */
function suitsContext({ encoding, fixed }: Form, { isInItBlock, given }: ThumbInstruction): boolean {
  if (fixed.s_outside_it) return Boolean(fixed.s) !== isInItBlock;
  if (encoding.op === 'b' || encoding.op === 'b_if') return (encoding.op === 'b_if') === (given !== undefined);
  return !isInItBlock || encoding.syntax.includes('{c}') || encoding.op === 'bkpt';
}
