// `.syntax divided`, which GCC puts around inline assembly for Armv6-M. It is Thumb as it was written before there
// were 32-bit encodings: an instruction that always sets the flags has no `s`.

import { NUMBER, REGISTER } from '../instructions/operands.ts';
import { fail, quote } from '../text/line.ts';
import { hasOnlyLowRegisters, hasShapes, implied, type ThumbInstruction } from './instruction.ts';
import { THUMB_FORMS } from './notation.ts';

const SETS_FLAGS = /^(add|sub|adc|sbc|neg|and|bic|orr|eor|mov|mvn|ls[lr]|asr|ror|mul)$/;

/** The same instruction in unified syntax. */
export function unified(instruction: ThumbInstruction): ThumbInstruction {
  const { written, operands, spot, bytes, isInItBlock } = instruction;
  const mnemonic = instruction.mnemonic.replace(/^movs$/, 'mov');
  const hasS = mnemonic.endsWith('s') && SETS_FLAGS.test(mnemonic.slice(0, -1));
  const isShiftedMove = mnemonic === 'mov' && operands.length > 2;
  if (hasS || isShiftedMove || bytes !== undefined || isInItBlock || /^(rsb|it$)/.test(mnemonic)) {
    fail(spot, `${quote(written)} needs \`.syntax unified\` above it`);
  }
  if (!SETS_FLAGS.test(mnemonic) || !hasOnlyLowRegisters(instruction)) {
    const hasNarrowForm = THUMB_FORMS.formsOf(mnemonic).some(({ layout }) => layout.bytes === 2);
    return { ...instruction, mnemonic, bytes: hasNarrowForm ? 2 : undefined };
  }
  if (mnemonic === 'mov' && hasShapes(instruction, REGISTER, REGISTER)) {
    return { ...instruction, mnemonic: 'adds', operands: [...operands, implied(NUMBER, instruction)], bytes: 2 };
  }
  return { ...instruction, mnemonic: `${mnemonic}s`, bytes: 2 };
}
