// Takes a written mnemonic such as `addseq.w` apart.

import { WORD } from '../instructions/operands.ts';
import { fail, quote, type Spot } from '../text/line.ts';
import { suggestion } from '../text/suggest.ts';
import { CONDITION_NUMBERS } from './conditions.ts';
import { THUMB_FORMS } from './notation.ts';
import { REWRITES } from './rewrites.ts';

export interface Mnemonic {
  /** With any `s`, and with the types of floating-point arithmetic. */
  readonly name: string;
  readonly isFloat: boolean;
  readonly condition: number | undefined;
  /** From `.n` or `.w`. */
  readonly bytes: 2 | 4 | undefined;
  /** The `t`s and `e`s after `it`. */
  readonly itLetters: string | undefined;
  /** The operands that are never registers, whatever their names. -1 if there is none. */
  readonly labelIndex: number;
  readonly wordIndex: number;
}

const PARTS = /^([a-z]\w*)(?:\.([nw]))?((?:\.\w+)*)$/;
/** An instruction that only moves floating-point registers may name their type, which says nothing new. */
const MOVED_TYPE = /^v(mov\w*\.[fisu]?32|(ld|st|push|pop)\w*\.[fisu]?(32|64))$/;
const IT = /^it([te]{0,3})$/;
const LABEL_FIELD = /label$/;

const parsed = new Map<string, Mnemonic>();

export function parseMnemonic(written: string, spot: Spot): Mnemonic {
  const lowerCase = written.toLowerCase();
  let mnemonic = parsed.get(lowerCase);
  if (!mnemonic) parsed.set(lowerCase, (mnemonic = takeApart(lowerCase) ?? refuseMnemonic(written, spot)));
  return mnemonic;
}

/** Without its condition and width. `written` is in lower case. */
export const nameOfMnemonic = (written: string): string | undefined => takeApart(written)?.name;

function isKnown(name: string): boolean {
  return THUMB_FORMS.has(name) || REWRITES.has(name);
}

function takeApart(written: string): Mnemonic | undefined {
  const [, letters = '', width, writtenTypes = ''] = PARTS.exec(written) ?? [];
  const types = MOVED_TYPE.test(letters + writtenTypes) ? '' : writtenTypes;
  const itLetters = IT.exec(letters + types)?.[1];
  const isWhole = itLetters !== undefined || isKnown(letters + types);
  const name = itLetters !== undefined ? 'it' : (isWhole ? letters : letters.slice(0, -2)) + types;
  const condition = isWhole ? undefined : CONDITION_NUMBERS.get(letters.slice(-2));
  if (!isWhole && (condition === undefined || !isKnown(name) || name === 'it')) return undefined;

  const slots = THUMB_FORMS.formsOf(name)[0]?.slots ?? [];
  const labelIndex = slots.findIndex(({ field }) => field && LABEL_FIELD.test(field.names[0]!));
  const wordIndex = slots.findIndex(({ shape }) => shape === WORD);
  const bytes = width ? (width === 'n' ? 2 : 4) : undefined;
  return { name, isFloat: name.startsWith('v'), condition, bytes, itLetters, labelIndex, wordIndex };
}

function refuseMnemonic(written: string, spot: Spot): never {
  const name = written.toLowerCase().replace(/\.[nw]$/, '');
  if (/^v.*\.f64/.test(name))
    fail(spot, `${quote(written)} is double-precision, and no core here has more than single`);
  const advice = spot.line.followsSeparator
    ? '; on Arm a comment starts with `@`, and `;` starts another statement'
    : suggestion(name, [...THUMB_FORMS.mnemonics, ...REWRITES.keys()]);
  fail(spot, `${quote(written)} is not a macro or a Cortex-M instruction${advice}`);
}
