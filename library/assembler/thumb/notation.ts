// The ways in which GNU lets each Thumb row be written, beyond the one in its `syntax`.

import type { Encoding, FieldValues } from '../../../emulator/isa/encoding.ts';
import { SHIFTS } from '../../../emulator/isa/thumb/fields.ts';
import { THUMB } from '../../../emulator/isa/thumb/index.ts';
import { FormTable, type Spelling } from '../instructions/forms.ts';
import { THUMB_KINDS } from './kinds.ts';
import { THUMB_REGISTERS } from './registers.ts';

/** The mnemonic without its marks. */
export function stemOf({ syntax }: Encoding): string {
  return /^\w+/.exec(syntax)![0];
}

/** Such as `.f32`, or nothing. */
export function typesOf({ syntax }: Encoding): string {
  return /^[^ .]+(\S*)/.exec(syntax)![1]!;
}

/** The plain mnemonic takes these rows when no other fits. */
const LAST_RESORTS = ['addw', 'subw', 'movw'];

function mnemonicsOf(encoding: Encoding): Record<string, FieldValues> {
  const stem = stemOf(encoding);
  if (/\{s\}/i.test(encoding.syntax)) return { [stem]: { s: 0 }, [`${stem}s`]: { s: 1 } };
  if (encoding.op === 'float_arithmetic') return { [stem + typesOf(encoding)]: {} };
  return LAST_RESORTS.includes(stem) ? { [stem]: {}, [stem.slice(0, -1)]: {} } : { [stem]: {} };
}

const SHIFT_SPELLINGS = [
  ['lsl #amount', { shift: SHIFTS.indexOf('lsl') }],
  ['lsr #right_amount', { shift: SHIFTS.indexOf('lsr') }],
  ['asr #right_amount', { shift: SHIFTS.indexOf('asr') }],
  ['ror #amount', { shift: SHIFTS.indexOf('ror') }],
  ['rrx', { shift: SHIFTS.indexOf('ror'), amount: 0 }],
] as const;

/** For the mnemonics that match, operands that match `own` may also be written as `other`. */
interface Respelling {
  readonly mnemonics?: RegExp;
  readonly own: RegExp;
  readonly other: string;
  readonly fixed?: FieldValues;
}

const RESPELLINGS: readonly Respelling[] = [
  // A destination that is also a source may be written twice, or once.
  { own: /^(rdn|sp), /, other: '$1, $1, ' },
  {
    mnemonics: /^(ad[cd]|sub|sbc|rsb|and|bic|or[rn]|eor|ls[lr]|asr|ror|[su]div)s?$/,
    own: /^rd, rn, (?=#\w+$|rm$)/,
    other: 'rdn, ',
  },
  { mnemonics: /^(ls[lr]|asr|ror)s?$/, own: /^rd, rm, /, other: 'rdm, ' },
  { mnemonics: /^muls?$/, own: /^rdm?, rn, rd?m$/, other: 'rdm, rn' },
  { mnemonics: /^v(add|sub|mul|ml[as]|fm[as])\./, own: /^sd, sn, /, other: 'sdn, ' },
  // The sources of these may change places.
  { mnemonics: /^(ad[cd]|and|orr|eor)s?$/, own: /^rdn, rm$/, other: 'rdn, rm, rdn' },
  { mnemonics: /^muls?$/, own: /^rdm, rn, rdm$/, other: 'rdm, rdm, rn' },
  // What says nothing may be added or left out.
  { own: /, #±imm\]!$/, other: ']!', fixed: { imm: 0, add: 1 } },
  { mnemonics: /^strex[bh]$/, own: /\]$/, other: ', #0]' },
  { mnemonics: /^tbh$/, own: /, lsl #1/, other: '' },
  { mnemonics: /^[su]xt[bh]$/, own: /^rd, rm$/, other: 'rd, rm, ror #0' },
];

function spellingsOf(spelling: Spelling, mnemonic: string): Spelling[] {
  const { operands } = spelling;
  const respell = (own: RegExp | string, other: string, fixed?: FieldValues): Spelling => ({
    operands: operands.replace(own, other),
    fixed: { ...spelling.fixed, ...fixed },
  });
  if (operands.endsWith('shift')) return SHIFT_SPELLINGS.map(([shift, fixed]) => respell('shift', shift, fixed));
  const others = RESPELLINGS.filter(({ mnemonics, own }) => own.test(operands) && (mnemonics?.test(mnemonic) ?? true));
  return [spelling, ...others.map(({ own, other, fixed }) => respell(own, other, fixed))];
}

export const THUMB_FORMS = new FormTable({
  table: THUMB,
  kinds: THUMB_KINDS,
  registerNames: THUMB_REGISTERS.names,
  mnemonicsOf,
  spellingsOf,
});
