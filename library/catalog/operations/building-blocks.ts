// The products from which the AVR's modular multiplications are made (hks24, Table 22), each callable alone.

import { dilithium, modular } from '../../reference/index.ts';
import { equal } from '../expectation.ts';
import { operation, type Operation } from '../operation.ts';

const Q = BigInt(dilithium.Q);
const Q_INVERSE = modular.inverseModPowerOfTwo(Q, 32);

const lowWord = (product: bigint): bigint => BigInt.asIntN(32, product);

function block(name: string, title: string, product: (a: bigint, b: bigint) => bigint): Operation {
  return operation<{ a: number; b?: number }>({
    id: `multiply/${name}`,
    title,
    symbol: `block_${name}`,
    picture: 'multiplication',
    inputs: product.length === 1 ? ['a'] : ['a', 'b'],
    outputs: ['r'],
    expected: ({ a, b = 0 }) => ({ r: equal(product(BigInt(a), BigInt(b))) }),
    variants: [{ name: 'hks24', cpu: 'avr', source: `avr/blocks/${name}.S`, constantTime: true }],
  });
}

export default [
  block('mulsu_16x16_32', 'Signed by unsigned 16-bit product', (a, b) => a * b),
  block('muls_16x16_32', 'Signed 16-bit product', (a, b) => a * b),
  block('muls32x32_lo32', 'Low word of a 32-bit product', (a, b) => lowWord(a * b)),
  block('muls32x32_64', 'Signed 32-bit product', (a, b) => a * b),
  block('muls32xq_lo32', 'Low word of a product with q', (a) => lowWord(a * Q)),
  block('muls32xq_hi32', 'High word of a product with q', (a) => (a * Q) >> 32n),
  block('muls32xqinv_lo32', 'Low word of a product with 1/q', (a) => lowWord(a * Q_INVERSE)),
];
