// Directives that add no bytes to the program: messages, notes for other tools, and what we refuse.

import type { Directive, Directives } from '../assembly.ts';
import { constant } from '../expressions/parse.ts';
import { fail, quote } from '../text/line.ts';
import { readString } from '../text/strings.ts';

/** The same directive under each of several names, parted by spaces. */
export function named(names: string, directive: Directive): Directives {
  return Object.fromEntries(names.split(' ').map((name) => [name, directive]));
}

export function withoutEffect(names: string): Directives {
  return named(names, (cursor) => void cursor.takeRest());
}

export function unsupported(names: string, advice: string): Directives {
  return named(names, (cursor, _, spot) => {
    fail(spot, `${quote(cursor.text.slice(spot.offset, cursor.offset).trim())} is not supported: ${advice}`);
  });
}

const CALL_FRAME_NOTES =
  'sections startproc endproc def_cfa def_cfa_offset def_cfa_register adjust_cfa_offset offset rel_offset ' +
  'register restore undefined same_value remember_state restore_state return_column escape';

/** Debugging information may count on the symbol after `view`. It is never loaded, so any value serves. */
const skipLocation: Directive = (cursor, { symbols }, spot) => {
  const view = /\bview\s+([a-z_.][\w.]*)/i.exec(cursor.takeRest())?.[1];
  if (view) symbols.assign(view, constant(0n), spot);
};

export const REMARKS: Directives = {
  ...named('.error .err', (cursor, _, spot) => {
    fail(spot, cursor.atEnd ? 'the source asks for an error here' : readString(cursor));
  }),
  ...withoutEffect('.warning .print .list .nolist .title .sbttl .psize .eject .noaltmacro'),
  '.loc': skipLocation,
  ...withoutEffect('.file .ident .func .endfunc .stabs .stabn .stabd .addrsig .addrsig_sym'),
  ...withoutEffect(CALL_FRAME_NOTES.replace(/\w+/g, '.cfi_$&')),
  ...unsupported('.altmacro', 'write parameters with a backslash, and keep computed values in `.set` symbols'),
  ...unsupported('.eqv', 'use `.equ`, or a macro'),
  ...unsupported('.incbin', 'list the bytes with `.byte`'),
  ...unsupported('.float .single .double', 'give the bits with `.long` or `.quad`'),
  ...unsupported('.subsection', 'use a section of its own'),
};
