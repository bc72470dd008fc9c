// The transforms of hks24 Figure 1, modulo 17.

import { ntt } from '../../reference/index.ts';
import { congruent } from '../expectation.ts';
import { operation, type Operation } from '../operation.ts';

function transform(ring: ntt.Ring, polynomial: string): Operation {
  const size = 2 ** ring.layers;
  return operation<{ a: number[] }>({
    id: `blackboard/ntt${size}`,
    title: `The ${size}-point NTT over ${polynomial}, modulo ${ring.q}`,
    symbol: `blackboard_ntt${size}`,
    picture: 'butterflies',
    modulus: ring.q,
    inputs: ['a'],
    outputs: ['a'],
    expected: ({ a }) => ({ a: congruent(ntt.forward(ring, a), ring.q) }),
    variants: [{ name: 'barrett', cpu: 'cortex-m3', source: `armv7m/blackboard/ntt${size}.S`, constantTime: true }],
  });
}

export default [transform(ntt.RING_17, 'x⁴ + 1'), transform(ntt.CYCLIC_17, 'x⁸ − 1')];
