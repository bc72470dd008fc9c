// Chooses the encoding of a Thumb instruction: the first row that takes it, and so the narrowest.

import type { Board } from '../../../emulator/boards.ts';
import { chipTitle, describeNeed, FEATURES, featuresOf, type Feature } from '../../../emulator/isa/features.ts';
import { explainLimit, refuseOperands } from '../instructions/explain.ts';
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

  constructor(board: Board, features: readonly Feature[] = featuresOf(board)) {
    this.#board = board;
    this.#features = features;
  }

  has(feature: Feature): boolean {
    return this.#features.includes(feature);
  }

  attempt(written: ThumbInstruction): Match | undefined {
    const instruction = rewrite(written);
    const match = this.direct(instruction);
    if (match) return match;
    const fallback = fallbackFor(this.has('armv7m') ? instruction : { ...instruction, bytes: instruction.bytes ?? 2 });
    return fallback && this.direct(fallback);
  }

  select(instruction: ThumbInstruction): Match {
    return this.attempt(instruction) ?? this.#refuse(rewrite(instruction));
  }

  /** Only as the instruction is, with no rewriting. */
  direct(instruction: ThumbInstruction): Match | undefined {
    for (const form of THUMB_FORMS.formsOf(instruction.mnemonic)) {
      if (!hasSize(form, instruction) || !hasShape(form, instruction.operands)) continue;
      const match = suitsContext(form, instruction) && matchForm(form, instruction, this.#features);
      if (match) return match;
    }
    return undefined;
  }

  #refuse(instruction: ThumbInstruction): never {
    const { written, mnemonic, operands, spot, bytes, isInItBlock } = instruction;
    const everyForm = THUMB_FORMS.formsOf(mnemonic);
    const forms = everyForm.filter((form) => this.has(form.encoding.needs));
    const elsewhere = new Selector(this.#board, Object.keys(FEATURES) as Feature[]).attempt(instruction);
    const lack = (elsewhere?.form ?? (forms.length === 0 ? everyForm[0] : undefined))?.encoding.needs;
    if (lack) this.#refuseForLack(instruction, forms, lack);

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

  /** `forms` are those of the mnemonic that this core has. */
  #refuseForLack(instruction: ThumbInstruction, forms: readonly Form[], lack: Feature): never {
    const { written, operands, spot } = instruction;
    const usable = forms.filter((form) => hasSize(form, instruction) && suitsContext(form, instruction));
    const lacks = `the ${chipTitle(this.#board)} has no ${quote(written)}`;
    if (usable.length === 0 && (forms.length === 0 || instruction.bytes)) fail(spot, `${lacks}: ${describeNeed(lack)}`);
    const withFlags = `${instruction.mnemonic}s`;
    const shaped = usable.filter((form) => hasShape(form, operands));
    const limit = this.attempt({ ...instruction, mnemonic: withFlags })
      ? `write ${quote(withFlags)}`
      : explainLimit(instruction, shaped, THUMB_FORMS.notation);
    fail(spot, `${lacks} with these operands: ${describeNeed(lack)}${limit ? `; without it, ${limit}` : ''}`);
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
