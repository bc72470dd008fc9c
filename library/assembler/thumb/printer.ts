import { CONDITIONS } from '../../../emulator/isa/thumb/fields.ts';
import { hex } from '../../hex.ts';
import { printOperands, type Decoded, type Printer } from '../instructions/decode.ts';
import { itConditions } from './conditions.ts';
import { decodeLabel } from './kinds.ts';
import { stemOf, THUMB_FORMS, typesOf } from './notation.ts';

const FIRST_WIDE_HALFWORD = 0xe800;

export class ThumbPrinter implements Printer {
  readonly notation = THUMB_FORMS.notation;
  #awaited: number[] = [];

  bytesOf(firstHalfword: number): 2 | 4 {
    return firstHalfword >= FIRST_WIDE_HALFWORD ? 4 : 2;
  }

  print(decoded: Decoded | undefined, word: number, bytes: 2 | 4, address: number): string {
    const condition = this.#awaited.shift();
    if (!decoded) return `.inst.${bytes === 2 ? 'n' : 'w'} ${hex(word, 2 * bytes)}`;
    const { encoding, values } = decoded;
    if (encoding.op === 'it') this.#awaited = itConditions(values.mask!, values.cond!);
    const text = `${this.#mnemonic(decoded, bytes, condition)} ${printOperands(decoded, this.notation)}`.trimEnd();
    const distance = decodeLabel(values);
    return distance === undefined ? text : `${text} @ ${hex((address + distance) >>> 0)}`;
  }

  #mnemonic({ encoding, values }: Decoded, bytes: 2 | 4, condition: number | undefined): string {
    const { op, syntax } = encoding;
    const stem = stemOf(encoding);
    if (op === 'it') return `i${this.#awaited.map((each) => (each === values.cond ? 't' : 'e')).join('')}`;
    const setsFlags = syntax.includes('{S}') ? condition === undefined : syntax.includes('{s}') && values.s === 1;
    const name = setsFlags ? `${stem}s` : stem;
    const ownCondition = op === 'b_if' ? values.cond : syntax.includes('{c}') ? condition : undefined;
    // Without `.w`, assembling the text again could give a narrow encoding.
    const needsWidth = bytes === 4 && THUMB_FORMS.formsOf(name).some(({ layout }) => layout.bytes === 2);
    return `${name}${ownCondition === undefined ? '' : CONDITIONS[ownCondition]}${needsWidth ? '.w' : typesOf(encoding)}`;
  }
}
