// Numbers as the page shows them.

import { grouped } from '../library/index.ts';

/** With a true minus sign and commas between thousands. */
export const decimal = (value: number | bigint): string => grouped(value).replace('-', '−');

export const countOf = (count: number, noun: string): string => `${decimal(count)} ${noun}${count === 1 ? '' : 's'}`;

export function duration(cycles: number, clockHertz: number): string {
  const seconds = cycles / clockHertz;
  const [amount, unit] = seconds < 1e-3 ? [seconds * 1e6, 'µs'] : seconds < 1 ? [seconds * 1e3, 'ms'] : [seconds, 's'];
  return `${amount.toFixed(amount < 10 ? 2 : amount < 100 ? 1 : 0)} ${unit} at ${clockHertz / 1e6} MHz`;
}

/** Groups of three digits are set apart by style alone, so that the number copies as a plain one. */
export function Digits({ value }: { readonly value: number }): React.JSX.Element {
  return (
    <span className="digits">
      {String(value)
        .split(/(?=(?:\d{3})+$)/)
        .map((group, index) => (
          <span key={index}>{group}</span>
        ))}
    </span>
  );
}
