// The AVR's products modulo 2^13. Each source defines `polymul_multiply` and all of Saber's products.

import type { Variant } from './operation.ts';

export const STRIDING_TOOM4 = {
  name: 'striding-toom4',
  cpu: 'avr',
  source: 'avr/toom/products.S',
  links: ['evaluate', 'basemul', 'interpolate'].map((stage) => `avr/toom/${stage}.S`),
  constantTime: true,
} as const satisfies Variant;
