// From an instruction word back to a row, and from the row's `syntax` to text.

import type { Encoding, FieldValues } from '../../../emulator/isa/encoding.ts';
import type { Feature } from '../../../emulator/isa/features.ts';
import { decodeFields, layOut, type Layout } from '../../../emulator/isa/layout.ts';
import { omittedValues, OPTIONAL_PART, splitSyntax, type Notation } from './forms.ts';

export interface Decoded {
  readonly encoding: Encoding;
  readonly values: FieldValues;
}

/** What an instruction set adds to make lines of text. One serves one run of code, as it may follow IT blocks. */
export interface Printer {
  readonly notation: Notation;
  bytesOf(firstHalfword: number): 2 | 4;
  /** `decoded` is undefined for a word that is no instruction. */
  print(decoded: Decoded | undefined, word: number, bytes: 2 | 4, address: number): string;
}

const layoutsByNotation = new Map<Notation, readonly Layout[]>();

export function decode(
  word: number,
  bytes: 2 | 4,
  notation: Notation,
  features: readonly Feature[],
): Decoded | undefined {
  const { table } = notation;
  const layouts = layoutsByNotation.get(notation) ?? table.encodings.map((row) => layOut(row, table));
  layoutsByNotation.set(notation, layouts);
  for (const layout of layouts) {
    const values = layout.bytes === bytes && decodeFields(layout, word);
    if (values && features.includes(layout.encoding.needs)) return { encoding: layout.encoding, values };
  }
  return undefined;
}

export function printOperands({ encoding, values }: Decoded, { table, kinds }: Notation): string {
  const isOmitted = (part: string): boolean =>
    Object.entries(omittedValues(part, table)).every(([name, value]) => values[name] === value);
  return splitSyntax(encoding)
    .operands.replace(OPTIONAL_PART, (_, part: string) => (isOmitted(part) ? '' : part))
    .replace('±', values.add ? '' : '-')
    .replace(/\w+/g, (word) => {
      const field = table.fields[word];
      return field ? kinds[field.kind]!.write(values[word]!, values) : word;
    });
}
