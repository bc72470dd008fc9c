import { hex } from '../../hex.ts';
import { printOperands, type Decoded, type Printer } from '../instructions/decode.ts';
import { splitSyntax } from '../instructions/forms.ts';
import { AVR_FORMS } from './notation.ts';

/** The mnemonics of two words. Their first word has all their fixed bits. */
const WIDE = ['lds', 'sts', 'jmp', 'call'];

export class AvrPrinter implements Printer {
  readonly notation = AVR_FORMS.notation;
  readonly #wideLayouts = WIDE.flatMap((mnemonic) => AVR_FORMS.formsOf(mnemonic)).map(({ layout }) => layout);

  bytesOf(firstHalfword: number): 2 | 4 {
    return this.#wideLayouts.some(({ mask, match }) => (firstHalfword & (mask >>> 16)) === match >>> 16) ? 4 : 2;
  }

  print(decoded: Decoded | undefined, word: number, bytes: 2 | 4, address: number): string {
    if (!decoded) return `.word ${hex(word, 4)}`;
    const text = `${splitSyntax(decoded.encoding).mnemonic} ${printOperands(decoded, this.notation)}`.trimEnd();
    const { label } = decoded.values;
    return label === undefined ? text : `${text} ; ${hex((address + bytes + label) >>> 0)}`;
  }
}
