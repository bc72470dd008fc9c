// Reads the `syntax` of a table's rows into patterns that operands can be matched against.

import type { Encoding, EncodingTable, FieldValues } from '../../../emulator/isa/encoding.ts';
import { layOut, type Layout } from '../../../emulator/isa/layout.ts';
import { NUMBER, rangeOf, REGISTER, type FieldRange, type OperandKind } from './operands.ts';

/** An instruction set's table, and how its rows may be written. */
export interface Notation {
  readonly table: EncodingTable;
  /** By the `kind` of a field. */
  readonly kinds: Readonly<Record<string, OperandKind>>;
  readonly registerNames: readonly string[];
  /** Each mnemonic of a row, with the fields that it fixes. */
  readonly mnemonicsOf: (encoding: Encoding) => Readonly<Record<string, FieldValues>>;
  /** The row's own operands, and any other ways to write them. */
  readonly spellingsOf: (own: Spelling, mnemonic: string) => readonly Spelling[];
}

/** Operands in the notation of a row's `syntax`, with nothing optional left. */
export interface Spelling {
  readonly operands: string;
  readonly fixed: FieldValues;
}

/** One way to write one row. */
export interface Form {
  readonly encoding: Encoding;
  readonly layout: Layout;
  readonly slots: readonly Slot[];
  /** Every field, with NaN for those that the operands must give. */
  readonly fixed: FieldValues;
}

/** The place of one operand. It fills fields, or must be one `exact` value, or is only punctuation. */
export interface Slot {
  readonly shape: string;
  readonly exact?: number;
  readonly field?: SlotField;
}

export interface SlotField {
  /** More than one where an operand stands for two, as the destination and the first source. */
  readonly names: readonly string[];
  readonly kind: OperandKind;
  readonly range: FieldRange;
  /** The field holds a magnitude: of a negative number, or of one whose sign goes to the field `add`. */
  readonly sign: '-' | '±' | undefined;
}

export const OPTIONAL_PART = /\{([^}]*)\}/;
const ITEMS = /[[\]!]|[^\s,[\]!][^,[\]!]*/g;
const VALUE_ITEM = /^(\w+[ +])?#?([-±])?([a-z]\w*|\d+)$/;

export function splitSyntax({ syntax }: Encoding): { mnemonic: string; operands: string } {
  const space = syntax.indexOf(' ');
  return space < 0
    ? { mnemonic: syntax, operands: '' }
    : { mnemonic: syntax.slice(0, space), operands: syntax.slice(space + 1) };
}

/** The values that leaving an optional part out stands for. */
export function omittedValues(part: string, table: EncodingTable): FieldValues {
  const names = part.match(/\w+/g)!.filter((word) => word in table.fields);
  if (names.includes('shift')) names.push('amount');
  return { ...Object.fromEntries(names.map((name) => [name, 0])), ...(part.includes('±') && { add: 1 }) };
}

/** A page load uses a few dozen mnemonics, so each is prepared when it is first asked for. */
export class FormTable {
  readonly notation: Notation;
  #rows: Map<string, { encoding: Encoding; fixed: FieldValues }[]> | undefined;
  readonly #forms = new Map<string, readonly Form[]>();

  constructor(notation: Notation) {
    this.notation = notation;
  }

  get mnemonics(): Iterable<string> {
    return this.#index().keys();
  }

  has(mnemonic: string): boolean {
    return this.#index().has(mnemonic);
  }

  /** In the table's order. */
  formsOf(mnemonic: string): readonly Form[] {
    let forms = this.#forms.get(mnemonic);
    if (!forms) {
      const rows = this.#index().get(mnemonic);
      if (!rows) return [];
      forms = rows.flatMap(({ encoding, fixed }) => this.#formsOfRow(encoding, mnemonic, fixed));
      this.#forms.set(mnemonic, forms);
    }
    return forms;
  }

  #index(): Map<string, { encoding: Encoding; fixed: FieldValues }[]> {
    if (this.#rows) return this.#rows;
    const rows = new Map<string, { encoding: Encoding; fixed: FieldValues }[]>();
    for (const encoding of this.notation.table.encodings) {
      for (const [mnemonic, fixed] of Object.entries(this.notation.mnemonicsOf(encoding))) {
        rows.set(mnemonic, [...(rows.get(mnemonic) ?? []), { encoding, fixed }]);
      }
    }
    return (this.#rows = rows);
  }

  #formsOfRow(encoding: Encoding, mnemonic: string, byMnemonic: FieldValues): Form[] {
    const { table, spellingsOf } = this.notation;
    const layout = layOut(encoding, table);
    const { operands } = splitSyntax(encoding);
    const fixed = { ...encoding.implies, ...byMnemonic };
    const optional = OPTIONAL_PART.exec(operands)?.[1];
    const own = [{ operands: operands.replace(OPTIONAL_PART, '$1'), fixed }];
    if (optional)
      own.push({
        operands: operands.replace(OPTIONAL_PART, ''),
        fixed: { ...fixed, ...omittedValues(optional, table) },
      });
    return own
      .flatMap((spelling) => spellingsOf(spelling, mnemonic))
      .map((spelling) => {
        const slots = (spelling.operands.match(ITEMS) ?? []).map((item) => this.#slotOf(item, layout));
        const open = layout.fields.map(({ name }) => [name, NaN] as const);
        return { encoding, layout, slots, fixed: { ...Object.fromEntries(open), ...spelling.fixed } };
      });
  }

  #slotOf(item: string, layout: Layout): Slot {
    const { table, kinds, registerNames } = this.notation;
    const [, keyword = '', sign, name = ''] = VALUE_ITEM.exec(item) ?? [];
    if (/^\d/.test(name)) return { shape: keyword + NUMBER, exact: Number(name) };
    if (registerNames.includes(name)) return { shape: REGISTER, exact: registerNames.indexOf(name) };
    const field = table.fields[name];
    if (!field) return { shape: item };

    // A spelling may use a field that the row lacks, to fill those that the field goes `into`.
    const names = layout.fields.some((own) => own.name === name) ? [name] : field.into!;
    const range = rangeOf(layout.fields.find((own) => own.name === names[0])!);
    const kind = kinds[field.kind]!;
    return { shape: keyword + kind.shape, field: { names, kind, range, sign: sign as SlotField['sign'] } };
  }
}
