// hks24's Tables 3, 4 and 5, for any modulus and size of word.

import { BARRETT_BOUNDS, growthAfter, largestModulus, reference } from '../../../library/index.ts';
import { decimal } from '../../numbers.tsx';
import { Calculator, useParameter, type Entered } from './calculator.tsx';

const MODULUS = {
  name: 'q',
  label: 'Modulus q',
  usual: BigInt(reference.dilithium.Q),
  lowest: 3n,
  highest: 2n ** 127n,
};
const WORD = { name: 'word', label: 'Bits in a word', usual: 32n, lowest: 8n, highest: 128n };
const LAYERS = { name: 'layers', label: 'Layers', usual: 8n, lowest: 1n, highest: 16n };

const VARIANTS = Object.entries(BARRETT_BOUNDS);

/** How far each variant's estimate can fall short of ab′/R. The result is that many q, give or take q/4. */
const SHORTFALLS: Readonly<Record<string, readonly [number, number]>> = {
  standard: [-0.5, 0.5],
  floor: [0, 1],
  'half-approximate': [-0.5, 2.5],
  approximate: [0, 3],
};

/** The factor is a number of quarters. */
const times = (factor: number, q: Entered): bigint => (BigInt(4 * factor) * q.value) / 4n;
const limitOf = (word: Entered): bigint => 2n ** (word.value - 1n);
const bitsOf = (size: bigint, decimals: number): string => Math.log2(Number(size)).toFixed(decimals);

const mismatchOf = (q: Entered, word: Entered): string | false =>
  (q.value % 2n === 0n && 'q must be odd.') ||
  (q.value >= limitOf(word) && `q must fit a signed word, so it must be below ${decimal(limitOf(word))}.`);

function Size({ size, word }: { readonly size: bigint; readonly word: Entered }): React.ReactNode {
  return size < limitOf(word) ? decimal(size) : <span className="overflowing">{decimal(size)}, overflows</span>;
}

export function BarrettBounds(): React.JSX.Element {
  const [q, word] = [useParameter(MODULUS), useParameter(WORD)];
  const rows = VARIANTS.map(([name, theta]) => {
    const [low, high] = [SHORTFALLS[name]![0] - 0.25, SHORTFALLS[name]![1] + 0.25];
    return [
      name,
      `${theta}q`,
      <Size size={times(theta, q)} word={word} />,
      `${decimal(low)}q to ${high}q`,
      decimal(times(low, q)),
      <Size size={times(high, q)} word={word} />,
    ];
  });
  return (
    <Calculator
      name="Table 3 as a calculator"
      title="How large one product can be, when a is any signed word"
      parameters={[q, word]}
      problem={mismatchOf(q, word)}
      headings={['Published bound θq', 'Its value', 'Tight range', 'Lowest', 'Highest']}
      rows={rows}
    />
  );
}

export function LargestModuli(): React.JSX.Element {
  const [q, word, layers] = [useParameter(MODULUS), useParameter(WORD), useParameter(LAYERS)];
  const rows = VARIANTS.map(([name, theta]) => {
    const largest = largestModulus(Number(layers.value), theta, Number(word.value));
    const verdict = q.value <= largest ? 'yes' : <span className="overflowing">no</span>;
    return [name, theta, decimal(largest), bitsOf(largest, 4), verdict];
  });
  return (
    <Calculator
      name="Table 4 as a calculator"
      title="The largest modulus for which an NTT needs no reduction"
      parameters={[q, word, layers]}
      problem={mismatchOf(q, word)}
      headings={['θ', 'Largest q', 'Its bits', 'Is this q safe?']}
      rows={rows}
    />
  );
}

export function Growth(): React.JSX.Element {
  const [q, word, layers] = [useParameter(MODULUS), useParameter(WORD), useParameter(LAYERS)];
  const rows = Array.from({ length: Number(layers.value) }, (_, layer) => [
    `after layer ${layer}`,
    ...VARIANTS.map(([, theta]) => <Size size={times(growthAfter(layer + 1, theta), q)} word={word} />),
  ]);
  return (
    <Calculator
      name="Table 5 as a calculator"
      title="What no coefficient can exceed, by the bounds of Table 3, if the input is below q in size"
      parameters={[q, word, layers]}
      problem={mismatchOf(q, word)}
      headings={VARIANTS.map(([name]) => name)}
      rows={rows}
    >
      <p>A signed word holds less than {decimal(limitOf(word))}.</p>
    </Calculator>
  );
}
