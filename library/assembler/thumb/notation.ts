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

/** The plain mnemonic takes these rows when no other fits. */
const LAST_RESORTS = ['addw', 'subw', 'movw'];

function mnemonicsOf(encoding: Encoding): Record<string, FieldValues> {
  const stem = stemOf(encoding);
  if (/\{s\}/i.test(encoding.syntax)) return { [stem]: { s: 0 }, [`${stem}s`]: { s: 1 } };
  return LAST_RESORTS.includes(stem) ? { [stem]: {}, [stem.slice(0, -1)]: {} } : { [stem]: {} };
}

const SHIFT_SPELLINGS = [
  ['lsl #amount', { shift: SHIFTS.indexOf('lsl') }],
  ['lsr #right_amount', { shift: SHIFTS.indexOf('lsr') }],
  ['asr #right_amount', { shift: SHIFTS.indexOf('asr') }],
  ['ror #amount', { shift: SHIFTS.indexOf('ror') }],
  ['rrx', { shift: SHIFTS.indexOf('ror'), amount: 0 }],
] as const;

/** Each pair rewrites the operands of a row, for the mnemonics that the first pattern names. */
const RESPELLINGS: readonly (readonly [stems: RegExp, own: RegExp, other: string])[] = [
  // A destination that is also a source may be written twice, or once.
  [/./, /^(rdn|sp), /, '$1, $1, '],
  [/^(ad[cd]w?|subw?|sbc|rsb|and|bic|or[rn]|eor|ls[lr]|asr|ror|[su]div)$/, /^rd, rn, (?=#\w+$|rm$)/, 'rdn, '],
  [/^(ls[lr]|asr|ror)$/, /^rd, rm, /, 'rdm, '],
  [/^mul$/, /^(?:rd|rdm), rn, (?:rm|rdm)$/, 'rdm, rn'],
  // The sources of these may change places.
  [/^(ad[cd]|and|orr|eor)$/, /^rdn, rm$/, 'rdn, rm, rdn'],
  [/^mul$/, /^rdm, rn, rdm$/, 'rdm, rdm, rn'],
  // Writing back no offset.
  [/./, /, #±imm\]!$/, ']!'],
];

function spellingsOf(own: Spelling, encoding: Encoding): Spelling[] {
  const { operands, fixed } = own;
  if (operands.endsWith('shift')) {
    return SHIFT_SPELLINGS.map(([shift, values]) => ({
      operands: operands.replace('shift', shift),
      fixed: { ...fixed, ...values },
    }));
  }
  const stem = stemOf(encoding);
  const others = RESPELLINGS.filter(([stems, pattern]) => stems.test(stem) && pattern.test(operands));
  return [
    own,
    ...others.map(([, pattern, other]) => ({
      operands: operands.replace(pattern, other),
      fixed: other === ']!' ? { ...fixed, imm: 0, add: 1 } : fixed,
    })),
  ];
}

export const THUMB_FORMS = new FormTable({
  table: THUMB,
  kinds: THUMB_KINDS,
  registerNames: THUMB_REGISTERS.names,
  mnemonicsOf,
  spellingsOf,
});
