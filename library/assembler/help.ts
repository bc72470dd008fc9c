import type { InstructionSet } from '../../emulator/boards.ts';
import { AVR_FORMS } from './avr/notation.ts';
import { nameOfMnemonic } from './thumb/mnemonics.ts';
import { THUMB_FORMS } from './thumb/notation.ts';

/** What a mnemonic does, as it is written in a source. One that has several meanings gets a sentence for each. */
export function helpFor(written: string, instructionSet: InstructionSet): string[] {
  const lowerCase = written.toLowerCase();
  const forms =
    instructionSet === 'avr' ? AVR_FORMS.formsOf(lowerCase) : THUMB_FORMS.formsOf(nameOfMnemonic(lowerCase) ?? '');
  return [...new Set(forms.map(({ encoding }) => encoding.help))];
}
