import { keccak } from '../../reference/index.ts';
import { equal } from '../expectation.ts';
import { byteString, operation, type Conversion } from '../operation.ts';

interface Inputs {
  state: Uint8Array;
}

/** A sponge converts only what it absorbs and squeezes, so the permutation is timed without this. */
const INTERLEAVED: Conversion<Inputs> = {
  prepare: ({ state }) => ({ words: keccak.interleave(keccak.fromBytes(state)) }),
  interpret: ({ words }) => ({ state: keccak.toBytes(keccak.deinterleave(words as number[])) }),
};

export default operation<Inputs>({
  id: 'keccak/permute',
  title: 'Keccak-f[1600], the permutation of SHA-3',
  symbol: 'keccak_permute',
  picture: 'keccak',
  inputs: ['state'],
  outputs: ['state'],
  shapes: { state: byteString(keccak.STATE_BYTES) },
  expected: ({ state }) => ({ state: equal(keccak.toBytes(keccak.permute(keccak.fromBytes(state)))) }),
  variants: [
    ...(['cortex-m3', 'cortex-m4'] as const).flatMap((cpu) =>
      ['tuned', 'lazy', 'lazy-3of4', 'grouped', 'baseline'].map((name) => ({
        name,
        cpu,
        source: `armv7m/keccak/${name.replace('-', '_')}.S`,
        constantTime: true,
        ...INTERLEAVED,
      })),
    ),
    { name: 'tuned', cpu: 'avr', source: 'avr/keccak/tuned.S', constantTime: true, picture: 'stages' },
    { name: 'baseline', cpu: 'avr', source: 'c/keccak/permute.c', constantTime: true, picture: 'stages' },
  ],
});
