// The frame of a table that is worked out from what the reader types.

import type { ReactNode } from 'react';
import { shortText } from '../../links/codecs.ts';
import { useLinkState } from '../../links/use-link-state.ts';
import { decimal } from '../../numbers.tsx';
import { PlainTable, Sheet, type PlainTableProps } from '../sheet.tsx';

/** A whole number that the reader may change. Calculators that have it share its value, which is in the address. */
export interface Parameter {
  readonly name: string;
  readonly label: string;
  readonly usual: bigint;
  readonly lowest: bigint;
  readonly highest: bigint;
}

export interface Entered {
  readonly label: string;
  readonly text: string;
  readonly setText: (text: string) => void;
  /** The usual one while there is a problem. */
  readonly value: bigint;
  readonly problem?: string;
}

export function useParameter({ name, label, usual, lowest, highest }: Parameter): Entered {
  const [text, setText] = useLinkState({ name, codec: shortText }, String(usual));
  const digits = text.replace(/[\s,]/g, '').replace('−', '-');
  const value = /^(-?\d+|0x[\da-f]+)$/i.test(digits) ? BigInt(digits) : undefined;
  if (value !== undefined && value >= lowest && value <= highest) return { label, text, setText, value };
  const problem = `${label} must be a whole number from ${decimal(lowest)} to ${decimal(highest)}.`;
  return { label, text, setText, value: usual, problem };
}

interface CalculatorProps extends PlainTableProps {
  readonly name: string;
  readonly title: string;
  readonly parameters: readonly Entered[];
  /** Why the parameters make no sense together. */
  readonly problem?: string | false;
  /** Stands below the table. */
  readonly children?: ReactNode;
}

export function Calculator({ name, title, parameters, children, ...results }: CalculatorProps): React.JSX.Element {
  const problem = parameters.find((parameter) => parameter.problem)?.problem ?? results.problem;
  return (
    <Sheet name={name} title={title}>
      <div className="parameters">
        {parameters.map(({ label, text, setText, problem }) => (
          <label key={label}>
            {label}
            <input
              value={text}
              size={Math.max(text.length, 4)}
              maxLength={60}
              spellCheck={false}
              aria-invalid={problem !== undefined}
              onChange={(event) => setText(event.target.value)}
            />
          </label>
        ))}
      </div>
      {problem ? (
        <p className="problem" role="alert">
          {problem}
        </p>
      ) : (
        <PlainTable {...results} />
      )}
      {!problem && children && <div className="footnotes">{children}</div>}
    </Sheet>
  );
}
