import type { ReactNode } from 'react';
import { decimal } from '../../numbers.tsx';
import { Calculator, useParameter } from './calculator.tsx';

const SIZE = { name: 'n', label: 'Coefficients n', usual: 256n, lowest: 2n, highest: 2n ** 20n };
const THRESHOLD = { name: 't', label: 'Size t of the small products', usual: 16n, lowest: 2n, highest: 1024n };
/** Toom-4 makes seven products of size 4, and the schoolbook does each in 16. */
const SMALL_COST = {
  name: 'small',
  label: 'Multiplications in one of them',
  usual: 112n,
  lowest: 1n,
  highest: 2n ** 20n,
};

const rounded = (count: number): string => decimal(Math.round(count));

/** hks24's Table 6. The cost of a small product is its t^α. */
export function MultiplicationCounts({ children }: { readonly children: ReactNode }): React.JSX.Element {
  const parameters = [useParameter(SIZE), useParameter(THRESHOLD), useParameter(SMALL_COST)];
  const [n, t, smallCost] = parameters.map(({ value }) => Number(value)) as [number, number, number];
  const depth = Math.log2(n) / Math.log2(t);
  const methods = [
    { perTransform: (n * depth) / 2, products: n / t },
    { perTransform: 0, products: (n * depth) / t },
  ].map((method) => ({ ...method, total: 3 * method.perTransform + method.products * smallCost }));
  const problem =
    (![n, t].every((size) => Number.isInteger(Math.log2(size))) && 'n and t must be powers of two.') ||
    (t >= n && 't must be less than n.');
  return (
    <Calculator
      name="Table 6 as a calculator"
      title="Multiplications in one product of polynomials, by the paper’s formulas"
      parameters={parameters}
      problem={problem}
      headings={['Cooley–Tukey', 'Nussbaumer']}
      rows={[
        ['in each of three transforms', ...methods.map(({ perTransform }) => rounded(perTransform))],
        ['number of small products', ...methods.map(({ products }) => rounded(products))],
        ['in all the small products', ...methods.map(({ products }) => rounded(products * smallCost))],
        ['in all', ...methods.map(({ total }) => rounded(total))],
        [
          'the small products’ share',
          ...methods.map(({ products, total }) => `${rounded((100 * products * smallCost) / total)}%`),
        ],
      ]}
    >
      <p>Here α is {(Math.log2(smallCost) / Math.log2(t)).toFixed(2)}.</p>
      {children}
    </Calculator>
  );
}
