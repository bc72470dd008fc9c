// The AVR's variants that serve several operations.

import type { PlainVariant } from '../operation.ts';

/** avr-gcc's routines for signed products branch on their operands' signs, and only Dilithium's Barrett needs none. */
export function nttInC(scheme: 'kyber' | 'dilithium', method: 'barrett' | 'montgomery'): PlainVariant {
  return {
    name: `${method}-c`,
    cpu: 'avr',
    source: `c/ntt/${scheme}_${method}.c`,
    constantTime: scheme === 'dilithium' && method === 'barrett',
    picture: 'stages',
  };
}

/** It is written for the small secrets alone, and takes coefficients within q/2. */
export function smallNttInC(ring: 'fnt257' | 'ntt769'): PlainVariant {
  return { name: 'barrett-c', cpu: 'avr', source: `c/ntt/${ring}.c`, constantTime: true, picture: 'stages' };
}

export function productsInC(method: 'toom4' | 'striding-toom4' | 'nussbaumer'): PlainVariant {
  return {
    name: `${method}-c`,
    cpu: 'avr',
    source: 'c/polymul/products.c',
    links: [`c/polymul/${method.replace('-', '_')}.c`, 'c/polymul/karatsuba.c'],
    constantTime: true,
  };
}

export const STRIDING_TOOM4: PlainVariant = {
  name: 'striding-toom4',
  cpu: 'avr',
  source: 'avr/toom/products.S',
  links: ['evaluate', 'basemul', 'interpolate'].map((stage) => `avr/toom/${stage}.S`),
  constantTime: true,
};

/** Products modulo 2^13. Each defines `polymul_multiply` and all of Saber's products. */
export const TOOM_VARIANTS: readonly PlainVariant[] = [
  STRIDING_TOOM4,
  productsInC('striding-toom4'),
  productsInC('toom4'),
];
