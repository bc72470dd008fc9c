// Instructions that have an encoding, but that GNU refuses as they are written. They are refused here too, so that
// whatever assembles here also builds for a real board.

import { SP } from '../../../emulator/isa/thumb/fields.ts';
import type { Match } from '../instructions/match.ts';
import { NUMBER } from '../instructions/operands.ts';
import { hasOnlyLowRegisters, type ThumbInstruction } from './instruction.ts';
import { stemOf } from './notation.ts';

/** What to write instead, if GNU would refuse the instruction as it was `written`. */
export function portabilityAdvice(written: ThumbInstruction, { form, values }: Match): string | undefined {
  const { mnemonic, operands, bytes, isInItBlock } = written;
  if (bytes === undefined && !isInItBlock && mnemonic !== 'mvn') return undefined;
  const stem = stemOf(form.encoding);
  if (mnemonic === 'mvn' && stem === 'movw') return 'write `movw` with the inverse';
  if (/^(add|sub)$/.test(mnemonic) && stem.endsWith('w') && bytes === undefined && hasOnlyLowRegisters(written)) {
    return `in an IT block, write \`${mnemonic}w\``;
  }
  const isShiftedMove = mnemonic === (isInItBlock ? 'mov' : 'movs') && /^(ls[lr]|asr) #/.test(operands[2]?.shape ?? '');
  if (bytes === 4 && isShiftedMove && hasOnlyLowRegisters(written)) return 'write the shift as the mnemonic';
  if (bytes !== 2) return undefined;
  if (mnemonic === 'sub' && stem === 'add' && values.rd !== undefined && operands[1]!.value >= SP) return 'write `add`';
  const isMinusZero = operands.some(({ shape, value }) => shape === NUMBER && Object.is(value, -0));
  return isMinusZero && /^(ldr|str)/.test(mnemonic) ? 'leave out the minus sign' : undefined;
}
