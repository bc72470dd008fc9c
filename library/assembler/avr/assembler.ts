// AVR instructions. Each has one size, so only their operands can have to wait for the layout.

import { featuresOf, type Feature } from '../../../emulator/isa/features.ts';
import type { Assembly } from '../assembly.ts';
import type { InstructionAssembler } from '../dialect.ts';
import { unsupported, withoutEffect } from '../directives/remarks.ts';
import { isNumber } from '../expressions/resolve.ts';
import { refuseOperands } from '../instructions/explain.ts';
import type { SlotField } from '../instructions/forms.ts';
import {
  addWord,
  encode,
  isPending,
  matchForm,
  patchMatch,
  replay,
  type Encoded,
  type Instruction,
  type Match,
} from '../instructions/match.ts';
import { NUMBER, withValue, type Operand } from '../instructions/operands.ts';
import { Repeats } from '../repeats.ts';
import { offsetOf, type Position } from '../sections/section.ts';
import type { Cursor } from '../text/cursor.ts';
import { fail, quote, type Spot } from '../text/line.ts';
import { suggestion } from '../text/suggest.ts';
import { AVR_FORMS } from './notation.ts';
import { readOperands } from './operands.ts';
import { AVR_REGISTERS } from './registers.ts';

interface Alias {
  readonly mnemonic: string;
  readonly rewrite?: (operands: readonly Operand[], spot: Spot) => readonly Operand[];
}

const ALIASES = new Map<string, Alias>([
  ['brlo', { mnemonic: 'brcs' }],
  ['brsh', { mnemonic: 'brcc' }],
  ['sbr', { mnemonic: 'ori' }],
  ['cbr', { mnemonic: 'andi', rewrite: (operands) => operands.map(inverted) }],
  ['ser', { mnemonic: 'ldi', rewrite: withAllOnes }],
]);

function withAllOnes(operands: readonly Operand[], spot: Spot): Operand[] {
  if (operands.length !== 1) fail(spot, '`ser` takes one register');
  return [...operands, { shape: NUMBER, value: 0xff, spot }];
}

function inverted(operand: Operand): Operand {
  const { shape, value, spot } = operand;
  if (shape !== NUMBER) return operand;
  if (!(value >= 0 && value <= 0xff)) fail(spot, 'the constant of `cbr` must be from 0 to 255, and defined above it');
  return { shape, value: value ^ 0xff, spot };
}

/** What the linker calls an address in each field: by its name, then its highest value. */
const RELOCATIONS: Readonly<Record<string, string>> = {
  'label 126': 'R_AVR_7_PCREL',
  'label 4094': 'R_AVR_13_PCREL',
  'target 8388606': 'R_AVR_CALL',
  'address 65535': 'R_AVR_16',
  'byte 255': 'R_AVR_LDI',
  'displacement 63': 'R_AVR_6',
  'imm 63': 'R_AVR_6_ADIW',
  'port 63': 'R_AVR_PORT6',
  'port 31': 'R_AVR_PORT5',
};

const NO_ALIASES = 'give a symbol the number of the register, as in `count = 16`';

export class AvrAssembler implements InstructionAssembler {
  readonly registers = AVR_REGISTERS;
  readonly directives = { ...withoutEffect('.arch'), ...unsupported('.def .undef .unreq', NO_ALIASES) };
  readonly #assembly: Assembly;
  readonly #features: readonly Feature[];
  readonly #repeats: Repeats<Encoded>;

  constructor(assembly: Assembly) {
    this.#repeats = new Repeats(assembly.symbols);
    this.#assembly = assembly;
    this.#features = featuresOf(assembly.board);
  }

  statement(written: string, cursor: Cursor, spot: Spot): void {
    const assembly = this.#assembly;
    if (replay(this.#repeats, cursor, assembly, spot)) return;
    const name = written.toLowerCase();
    const alias = ALIASES.get(name);
    const mnemonic = alias?.mnemonic ?? name;
    const model = AVR_FORMS.formsOf(mnemonic).at(-1) ?? refuseMnemonic(written, cursor, spot);
    const own = readOperands(cursor, model, assembly);
    const instruction = { written, spot, mnemonic, operands: alias?.rewrite?.(own, spot) ?? own };
    const match = this.#select(instruction);
    if (!isPending(instruction)) {
      const encoded = encode(match);
      this.#repeats.keep(cursor.line, encoded);
      return void addWord(encoded, assembly, spot);
    }

    for (const { pending } of instruction.operands)
      if (pending) assembly.resolver.markTargets(pending.expression, spot);
    const position = addWord({ word: 0, byteCount: match.form.layout.bytes }, assembly, spot);
    assembly.afterLayout(spot, () => {
      const operands = instruction.operands.map((operand, index) => {
        if (!operand.pending) return operand;
        return withValue(operand, this.#finalValue(operand, match.form.slots[index]!.field!, position));
      });
      patchMatch(this.#select({ ...instruction, operands }), position);
    });
  }

  #select(instruction: Instruction): Match {
    const forms = AVR_FORMS.formsOf(instruction.mnemonic);
    for (const form of forms) {
      const match = matchForm(form, instruction, this.#features);
      if (match) return match;
    }
    refuseOperands(instruction, forms, AVR_FORMS.notation, this.#assembly.board);
  }

  /** 0 where the linker will put the value. */
  #finalValue({ pending, spot }: Operand, { names: [name], range }: SlotField, position: Position): number {
    const assembly = this.#assembly;
    const { expression, modifier } = pending!;
    const value = assembly.resolver.attempt(expression, spot);
    if (isNumber(value)) {
      if (name === 'label') fail(spot, 'this must be a label, or a distance such as `.+2`');
      return Number(modifier ? modifier.apply(value.addend) : value.addend);
    }
    if (value?.minus && !value.plus && modifier) {
      assembly.relocate(position, modifier.negatedRelocation!, { plus: value.minus, addend: -value.addend }, spot);
      return 0;
    }
    const address = assembly.resolver.address(expression, spot);
    const { position: target, binding } = address.plus!;
    if (name === 'label' && binding === 'local' && target?.fragment.section === position.fragment.section) {
      return offsetOf(target) + Number(address.addend) - (offsetOf(position) + 2);
    }
    const type = modifier?.relocation ?? RELOCATIONS[`${name} ${range.high}`];
    if (!type) return Number(assembly.resolver.number(expression, spot));
    // The address of `lds` and `sts` is a word of its own.
    const skipped = name === 'address' ? 2 : 0;
    assembly.relocate({ ...position, fixedOffset: position.fixedOffset + skipped }, type, address, spot);
    return 0;
  }
}

function refuseMnemonic(written: string, cursor: Cursor, spot: Spot): never {
  if (cursor.peekWord().toLowerCase() === '.req') fail(cursor, `\`.req\` is not supported on the AVR: ${NO_ALIASES}`);
  const advice = suggestion(written.toLowerCase(), [...AVR_FORMS.mnemonics, ...ALIASES.keys()]);
  fail(spot, `${quote(written)} is not a macro or a megaAVR instruction${advice}`);
}
