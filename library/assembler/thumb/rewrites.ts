// Instructions that GNU accepts and that are other instructions in disguise.

import { PC, SP } from '../../../emulator/isa/thumb/fields.ts';
import { LIST, NUMBER, REGISTER, WORD, type Operand } from '../instructions/operands.ts';
import { fail, quote } from '../text/line.ts';
import { hasShapes, implied, type ThumbDatum, type ThumbInstruction } from './instruction.ts';

type Rewrite = (instruction: ThumbInstruction) => ThumbInstruction;

const renamed =
  (mnemonic: string): Rewrite =>
  (instruction) =>
    rewrite({ ...instruction, mnemonic });

const withDefault =
  (shape: string, value: number): Rewrite =>
  (instruction) =>
    hasShapes(instruction) ? { ...instruction, operands: [implied(shape, instruction, value)] } : instruction;

const negation: Rewrite = (instruction) => {
  const { written, mnemonic, operands, spot } = instruction;
  if (!hasShapes(instruction, REGISTER, REGISTER)) fail(spot, `${quote(written)} takes two registers`);
  return {
    ...instruction,
    mnemonic: mnemonic.replace('neg', 'rsb'),
    operands: [...operands, implied(NUMBER, instruction)],
  };
};

/** `mov r0, r1, lsl #2` is `lsl r0, r1, #2`. */
const shiftedMove: Rewrite = (instruction) => {
  const [rd, rm, shift, extra] = instruction.operands;
  const [name = '', shape] = shift?.shape.split(' ') ?? [];
  if (!rd || !rm || !shift || extra || (shape === undefined && name !== 'rrx')) return instruction;
  const operands = shape === undefined ? [rd, rm] : [rd, rm, { ...shift, shape }];
  return rewrite({ ...instruction, mnemonic: instruction.mnemonic.replace('mov', name), operands });
};

/** A shift by nothing is a move, and is narrow only where the shift would have been. */
const shiftByZero: Rewrite = (instruction) => {
  const { mnemonic, operands, bytes } = instruction;
  const [rd, amount] = [operands[0]!, operands.at(-1)];
  if (amount?.shape !== NUMBER || amount.value !== 0 || operands.length < 2 || operands.length > 3) return instruction;
  const setsFlags = mnemonic.endsWith('s');
  const rm = operands.at(-2)!;
  if ([rd, rm].some(({ value }) => value === SP || value === PC)) return instruction;
  const mayBeNarrow = setsFlags && mnemonic !== 'rors';
  if (!mayBeNarrow && bytes === 2) return instruction;
  return { ...instruction, mnemonic: setsFlags ? 'movs' : 'mov', operands: [rd, rm], bytes: mayBeNarrow ? bytes : 4 };
};

function fromAlignedPc(label: Operand): Operand {
  const pending: ThumbDatum = { ...label.pending!, relativeTo: 'word-aligned pc' };
  return { ...label, pending };
}

const addressOfLabel: Rewrite = (instruction) => {
  const [rd, label] = instruction.operands;
  if (!hasShapes(instruction, REGISTER, NUMBER) || !label!.pending) {
    fail(instruction.spot, '`adr` takes a register and a label');
  }
  return { ...instruction, mnemonic: 'add', operands: [rd!, implied(REGISTER, label!, PC), fromAlignedPc(label!)] };
};

/** `ldr r0, label` is `ldr r0, [pc, #distance]`. */
const loadFromLabel: Rewrite = (instruction) => {
  const { operands } = instruction;
  const label = operands.at(-1);
  if (label?.shape !== NUMBER || !label.pending || operands.some(({ shape }) => shape === '[')) return instruction;
  const address = [implied('[', label), implied(REGISTER, label, PC), fromAlignedPc(label), implied(']', label)];
  return { ...instruction, operands: [...operands.slice(0, -1), ...address] };
};

const hasMinusZero = ({ operands }: ThumbInstruction): boolean => operands.some(({ value }) => Object.is(value, -0));

/** GNU makes `#-0` wide, although it then encodes it as `#0`. */
const wideIfMinusZero: Rewrite = (instruction) =>
  hasMinusZero(instruction) ? { ...instruction, bytes: instruction.bytes ?? 4 } : instruction;

/** In a floating-point access, GNU does encode `#-0` as subtracting. */
const keepMinusZero: Rewrite = (instruction) =>
  hasMinusZero(instruction) ? { ...instruction, given: { add: 0 } } : instruction;

/** `ldrd r0, [r2]` also loads r1. */
const registerPair: Rewrite = (instruction) => {
  const [rt, second, ...rest] = instruction.operands;
  if (rt?.shape !== REGISTER || !second || second.shape === REGISTER) return instruction;
  return { ...instruction, operands: [rt, implied(REGISTER, rt, rt.value + 1), second, ...rest] };
};

const popFromStack: Rewrite = (instruction) => {
  const [base, , list] = instruction.operands;
  const isPop = hasShapes(instruction, REGISTER, '!', LIST) && base!.value === SP && list!.value < 0x100;
  return isPop ? { ...instruction, mnemonic: 'pop', operands: [list!] } : instruction;
};

/** With no shift, it is `pkhbt` with its sources swapped. */
const packWithoutShift: Rewrite = (instruction) => {
  const [rd, rn, rm] = instruction.operands;
  if (!hasShapes(instruction, REGISTER, REGISTER, REGISTER)) return instruction;
  return { ...instruction, mnemonic: 'pkhbt', operands: [rd!, rm!, rn!] };
};

const each = (names: string, change: Rewrite): [string, Rewrite][] => names.split(' ').map((name) => [name, change]);

export const REWRITES: ReadonlyMap<string, Rewrite> = new Map([
  ...each('ldmia ldmfd', renamed('ldm')),
  ...each('stmia stmea', renamed('stm')),
  ...each('ldmea', renamed('ldmdb')),
  ...each('stmfd', renamed('stmdb')),
  ...each('cpy', renamed('mov')),
  ...each('swi', renamed('svc')),
  ...each('bkpt udf', withDefault(NUMBER, 0)),
  ...each('dsb dmb isb', withDefault(WORD, 15)),
  ...each('neg negs', negation),
  ...each('mov movs', shiftedMove),
  ...each('lsl lsls lsr lsrs asr asrs ror rors', shiftByZero),
  ...each('adr', addressOfLabel),
  ...each('ldr ldrb ldrh ldrsb ldrsh pld pli', (instruction) => wideIfMinusZero(loadFromLabel(instruction))),
  ...each('str strb strh', wideIfMinusZero),
  ...each('ldrd', (instruction) => loadFromLabel(registerPair(instruction))),
  ...each('strd', registerPair),
  ...each('ldm', popFromStack),
  ...each('pkhtb', packWithoutShift),
  ...each('vldmia', renamed('vldm')),
  ...each('vstmia', renamed('vstm')),
  ...each('vldr', (instruction) => keepMinusZero(loadFromLabel(instruction))),
  ...each('vstr', keepMinusZero),
]);

const RIGHT_SHIFTS = new Set(['lsr', 'asr', 'ror'].map((name) => `${name} ${NUMBER}`));

/** Encoded, these shifts by 0 would mean something else, so they become `lsl #0`. The extensions keep `ror #0`. */
function withoutEmptyShift(instruction: ThumbInstruction): ThumbInstruction {
  const { mnemonic, operands } = instruction;
  const last = operands.at(-1);
  if (last?.value !== 0 || !RIGHT_SHIFTS.has(last.shape)) return instruction;
  const lacksThatShift = /^[su]sat$/.test(mnemonic)
    ? !last.shape.startsWith('asr')
    : operands[0]!.value === SP && !mnemonic.startsWith('cm');
  if (lacksThatShift || /^(mov|[su]xt|pkh)/.test(mnemonic)) return instruction;
  return { ...instruction, operands: operands.with(-1, { ...last, shape: `lsl ${NUMBER}` }) };
}

export function rewrite(instruction: ThumbInstruction): ThumbInstruction {
  const plain = withoutEmptyShift(instruction);
  return REWRITES.get(plain.mnemonic)?.(plain) ?? plain;
}
