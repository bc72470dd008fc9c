// Other instructions that do the same, for when no row takes an instruction as it is.

import { PC, SP } from '../../../emulator/isa/thumb/fields.ts';
import { LIST, NUMBER, REGISTER, type Operand } from '../instructions/operands.ts';
import { hasShapes, implied, type ThumbInstruction } from './instruction.ts';

const negated = (value: number): number => (value >= 2 ** 31 && value < 2 ** 32 ? 2 ** 32 - value : -value);
const inverted = (value: number): number => -value - 1;

/** Each pair does the same thing, given the constant changed in this way. */
const OPPOSITES = [
  ['add', 'sub', negated],
  ['cmp', 'cmn', negated],
  ['adc', 'sbc', inverted],
  ['and', 'bic', inverted],
  ['orr', 'orn', inverted],
  ['mov', 'mvn', inverted],
] as const;

function withOppositeConstant(instruction: ThumbInstruction, constant: Operand): ThumbInstruction | undefined {
  const { mnemonic, operands, bytes = 4 } = instruction;
  const [stem, suffix] = [mnemonic.slice(0, 3), mnemonic.slice(3)];
  const pair = OPPOSITES.find(([first, second]) => stem === first || stem === second);
  if (!pair || (bytes === 2 && pair[0] !== 'add')) return undefined;
  const [first, second, change] = pair;
  const opposite = { ...constant, value: change(constant.value) };
  return {
    ...instruction,
    mnemonic: (stem === first ? second : first) + suffix,
    operands: operands.with(-1, opposite),
    bytes,
  };
}

/** The wide encodings of a list need two registers, so one goes by `ldr` or `str`. */
function asSingleTransfer(instruction: ThumbInstruction, list: Operand): ThumbInstruction | undefined {
  const { mnemonic, operands } = instruction;
  const register = Math.log2(list.value);
  const isOnStack = mnemonic === 'push' || mnemonic === 'pop';
  const writesBack = isOnStack ? hasShapes(instruction, LIST) : hasShapes(instruction, REGISTER, '!', LIST);
  const isWellFormed = writesBack || (!isOnStack && hasShapes(instruction, REGISTER, LIST));
  if (!/^(push|pop|ldm|stm)/.test(mnemonic) || !isWellFormed || !Number.isInteger(register) || register === SP) {
    return undefined;
  }
  const base = isOnStack ? implied(REGISTER, list, SP) : operands[0]!;
  if (base.value === PC) return undefined;
  const [open, close] = [implied('[', list), implied(']', list)];
  const address = /push|db$/.test(mnemonic)
    ? [open, base, implied(NUMBER, list, -4), close, ...(writesBack ? [implied('!', list)] : [])]
    : [open, base, close, ...(writesBack ? [implied(NUMBER, list, 4)] : [])];
  const single = /pop|ldm/.test(mnemonic) ? 'ldr' : 'str';
  return { ...instruction, mnemonic: single, operands: [implied(REGISTER, list, register), ...address] };
}

export function fallbackFor(instruction: ThumbInstruction): ThumbInstruction | undefined {
  const last = instruction.operands.at(-1);
  if (last?.shape === LIST) return asSingleTransfer(instruction, last);
  return last?.shape === NUMBER ? withOppositeConstant(instruction, last) : undefined;
}
