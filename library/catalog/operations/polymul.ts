import { nussbaumer, polynomial } from '../../reference/index.ts';
import { congruent } from '../expectation.ts';
import {
  AVR_STAGES_3329X7681,
  M4_STAGES_769,
  STAGES_257,
  STAGES_3329X7681,
  STAGES_769,
  STAGES_769X3329,
} from '../variants/stages.ts';
import { operation } from '../operation.ts';
import { productsInC, TOOM_VARIANTS } from '../variants/avr.ts';
import { nussbaumerVariant, tunedNussbaumerVariant } from './nussbaumer.ts';

export default operation<{ a: number[]; b: number[] }>({
  id: 'polymul/multiply',
  title: 'A product of two polynomials modulo x²⁵⁶ + 1',
  symbol: 'polymul_multiply',
  picture: 'stages',
  inputs: ['a', 'b'],
  outputs: ['c', 'modulus'],
  expected: ({ a, b }, { modulus }) => ({ c: congruent(polynomial.negacyclicProduct(a, b, modulus), modulus!) }),
  // prettier-ignore
  variants: [
    { name: 'fnt257', cpu: 'cortex-m3', source: 'armv7m/fnt/multiply.S', links: STAGES_257, constantTime: true, constants: { modulus: 257 } },
    ...[tunedNussbaumerVariant, nussbaumerVariant].map((variantOf) => ({ ...variantOf('multiply'), picture: 'nussbaumer' as const, usual: { low: -4095n, high: 4095n }, constants: { modulus: nussbaumer.MODULUS } })),
    { name: 'ntt769', cpu: 'cortex-m3', source: 'armv7m/ntt16/multiply_769.S', links: STAGES_769, constantTime: true, constants: { modulus: 769 } },
    { name: 'ntt769x3329', cpu: 'cortex-m3', source: 'armv7m/ntt16/multiply_769x3329.S', links: STAGES_769X3329, constantTime: true, constants: { modulus: 769 * 3329 } },
    { name: 'ntt3329x7681', cpu: 'cortex-m3', source: 'armv7m/ntt16/multiply_3329x7681.S', links: STAGES_3329X7681, constantTime: true, constants: { modulus: 3329 * 7681 } },
    { name: 'ntt769', cpu: 'cortex-m4', source: 'armv7m/ntt16/multiply_769.S', links: M4_STAGES_769, constantTime: true, constants: { modulus: 769 } },
    { name: 'fnt257', cpu: 'avr', source: 'avr/ntt16/products_fnt257.S', links: ['avr/ntt16/fnt257.S'], constantTime: true, constants: { modulus: 257 } },
    { name: 'ntt769', cpu: 'avr', source: 'avr/ntt16/products_ntt769.S', links: ['avr/ntt16/ntt769.S'], constantTime: true, constants: { modulus: 769 } },
    { name: 'ntt3329x7681', cpu: 'avr', source: 'avr/ntt16/products_ntt3329x7681.S', links: AVR_STAGES_3329X7681, constantTime: true, constants: { modulus: 3329 * 7681 } },
    ...[...TOOM_VARIANTS, productsInC('nussbaumer')].map((variant) => ({ ...variant, constants: { modulus: 2 ** 13 } })),
  ],
});
