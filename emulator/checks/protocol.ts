// The codes that cross the checkers' ABI, wasm/abi/checks.h. Each travels as its index in its list.

/** How memory stands when a call begins. The part of `forbidden` memory that is on the stack may be used. */
export const AREA_KINDS = ['forbidden', 'undefined', 'known', 'secret'] as const;

/** The AVR's flash has these addresses in areas and origins, above those of its data. */
export const FLASH_SHADOW = 0x1000000;

/** The first two must keep the calling convention: a `function` however it is reached, and a `callee` when called. */
export const WATCH_KINDS = ['function', 'callee', 'input', 'output', 'value', 'declassification'] as const;

/** The operators take two operands. A comparison that holds gives -1. */
export const TERM_KINDS = [
  'constant',
  'argument',
  'place',
  'times',
  'divided',
  'remainder',
  'shifted-left',
  'shifted-right',
  'either',
  'both',
  'differing',
  'plus',
  'minus',
  'equal',
  'less',
] as const;

export const CAUSES = [
  'secret-branch',
  'secret-address',
  'secret-product',
  'secret-division',
  'secret-condition',
  'undefined-branch',
  'undefined-address',
  'undefined-register',
  'undefined-memory',
  'read-outside',
  'write-outside',
  'clobbered',
  'not-zero',
  'unbalanced-stack',
  'misaligned-stack',
  'range',
  'overflow',
  'listed-sum',
] as const;
