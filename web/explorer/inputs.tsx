import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { memo, useState } from 'react';
import type { Data, Datum, InputDescription, Recording } from '../../library/index.ts';
import './inputs.css';

interface InputsProps {
  readonly recording: Pick<Recording, 'inputDescriptions' | 'inputs'>;
  /** Why the inputs last given were not accepted. */
  readonly problem?: string;
  readonly onChange: (input: Data) => void;
  readonly onRandomise: () => void;
}

/** Decimal or hexadecimal, with either kind of minus sign. */
function parseInteger(text: string): bigint | undefined {
  const match = /^([-−+]?)\s*(\d+|0x[\da-f]+)$/i.exec(text);
  if (!match) return undefined;
  return match[1] === '' || match[1] === '+' ? BigInt(match[2]!) : -BigInt(match[2]!);
}

function parseBytes(digits: string, fewest: number, most: number): Uint8Array | undefined {
  return /^[\da-f]*$/i.test(digits) && digits.length <= 2 * most
    ? hexToBytes(digits.padEnd(2 * Math.max(fewest, Math.ceil(digits.length / 2)), '0'))
    : undefined;
}

/** The datum that `text` spells, or what is wrong with it. Coefficients that are left out are zero. */
function parseDatum(text: string, { name, length, bounds, isBytes, mostBytes }: InputDescription): Datum | string {
  const [fewest, most] = mostBytes ? [0, mostBytes] : [length!, length!];
  if (isBytes)
    return parseBytes(text.replace(/\s/g, ''), fewest, most) ?? `${name} is up to ${most} bytes, in hexadecimal.`;
  if (length === undefined) {
    const withoutGrouping = text.trim().replace(/(?<=\d)[,\s](?=\d{3}(\D|$))/g, '');
    const parsed = parseInteger(withoutGrouping);
    if (parsed !== undefined) return bounds.high > Number.MAX_SAFE_INTEGER ? parsed : Number(parsed);
    return `${name} must be a whole number, such as 1234 or 0x4d2.`;
  }
  const words = text.split(/[\s,;[\]]+/).filter(Boolean);
  const stranger = words.find((word) => parseInteger(word) === undefined);
  if (stranger !== undefined) return `“${stranger}” is not a whole number.`;
  if (words.length > length) return `${name} has ${length} coefficients, not ${words.length}.`;
  return Array.from({ length }, (_, index) => Number(parseInteger(words[index] ?? '0')));
}

function textOf(datum: Datum): string {
  if (datum instanceof Uint8Array) return bytesToHex(datum);
  return typeof datum === 'object' ? datum.join(', ') : String(datum);
}

export function Refusal({ reason }: { readonly reason: string }): React.JSX.Element {
  return (
    <p className="problem" role="alert">
      {reason} The run shown is the last one that was valid.
    </p>
  );
}

export const Inputs = memo(function Inputs({ recording, problem, onChange, onRandomise }: InputsProps) {
  const { inputDescriptions, inputs } = recording;
  // What has been typed stays as typed, even while it is not valid.
  const [drafts, setDrafts] = useState<Readonly<Record<string, string>>>({});
  const parse = (texts: typeof drafts): [string, Datum | string][] =>
    inputDescriptions.map((each) => [
      each.name,
      each.name in texts ? parseDatum(texts[each.name]!, each) : inputs[each.name]!,
    ]);
  const mistakeIn = (parsed: [string, Datum | string][]): string | undefined =>
    parsed.map(([, datum]) => datum).find((datum) => typeof datum === 'string');
  const message = mistakeIn(parse(drafts)) ?? problem;

  const edit = (name: string, text: string): void => {
    const edited = { ...drafts, [name]: text };
    setDrafts(edited);
    if (!mistakeIn(parse(edited))) onChange(Object.fromEntries(parse(edited)) as Data);
  };
  const randomise = (): void => {
    setDrafts({});
    onRandomise();
  };

  return (
    <div className="inputs" role="group" aria-label="Inputs">
      {inputDescriptions.map(({ name, length }) => (
        <label key={name} className={length === undefined ? undefined : 'polynomial'}>
          <var>{name}</var>
          <input
            spellCheck={false}
            autoComplete="off"
            title={length === undefined ? undefined : 'What is left out is zero.'}
            value={drafts[name] ?? textOf(inputs[name]!)}
            onChange={(event) => edit(name, event.target.value)}
          />
        </label>
      ))}
      <button onClick={randomise}>Random</button>
      {message && <Refusal reason={message} />}
    </div>
  );
});
