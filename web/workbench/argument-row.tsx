// One argument of a call, as a row of fields.

import { useId } from 'react';
import { INTEGER_TYPES } from '../../library/index.ts';

/** By the prefix that the command line's `call` gives each: what it is called, and a first value. */
const FORMS = new Map<string, readonly [label: string, first: string]>([
  ['buf:', ['Buffer', '1024:random']],
  ['', ['Number', '0']],
  ...INTEGER_TYPES.map((type) => [`${type}:`, [`${type} number`, '0']] as const),
  ['hex:', ['Bytes in hex', '00ff']],
  ['i16s:', ['List of i16', '1,-2,3']],
  ['i32s:', ['List of i32', '1,-2,3']],
  ['sym:', ['Symbol’s address', '']],
  ['file:', ['File’s bytes', '']],
]);

const FILLS = {
  '0': 'Every byte is this',
  random: 'Random bytes',
  mod8380417: '32-bit words modulo this',
  'mod16:3329': '16-bit words modulo this',
};

const SECRET = 'secret:';

interface ArgumentRowProps {
  readonly number: number;
  readonly word: string;
  readonly onChange: (word: string | undefined) => void;
}

interface ValueFieldsProps {
  readonly number: number;
  readonly isBuffer: boolean;
  readonly value: string;
  readonly onChange: (value: string) => void;
}

function ValueFields({ number, isBuffer, value, onChange }: ValueFieldsProps): React.JSX.Element {
  const fillsId = useId();
  const [, size = '', fill = ''] = /^([^:]*):?(.*)$/s.exec(value)!;
  const field = (label: string, text: string, set: (text: string) => void, list?: string): React.JSX.Element => (
    <input
      aria-label={`${label} of argument ${number}`}
      placeholder={label}
      title={label}
      list={list}
      spellCheck={false}
      autoComplete="off"
      value={text}
      onChange={(event) => set(event.target.value)}
    />
  );
  if (!isBuffer) return field('Value', value, onChange);
  return (
    <>
      {field('Bytes', size, (text) => onChange(fill ? `${text}:${fill}` : text))}
      {field('Fill', fill, (text) => onChange(text ? `${size}:${text}` : size), fillsId)}
      <datalist id={fillsId}>
        {Object.entries(FILLS).map(([each, label]) => (
          <option key={each} value={each} label={label} />
        ))}
      </datalist>
    </>
  );
}

export function ArgumentRow({ number, word, onChange }: ArgumentRowProps): React.JSX.Element {
  const mark = word.startsWith(SECRET) ? SECRET : '';
  const plain = word.slice(mark.length);
  const prefix = [...FORMS.keys()].find((each) => each !== '' && plain.startsWith(each)) ?? '';
  return (
    <li>
      <select
        aria-label={`Kind of argument ${number}`}
        value={prefix}
        onChange={({ target }) => onChange(mark + target.value + FORMS.get(target.value)![1])}
      >
        {Array.from(FORMS, ([each, [label]]) => (
          <option key={each} value={each}>
            {label}
          </option>
        ))}
      </select>
      <span className="argument-value">
        <ValueFields
          number={number}
          isBuffer={prefix === 'buf:'}
          value={plain.slice(prefix.length)}
          onChange={(text) => onChange(mark + prefix + text)}
        />
      </span>
      <label>
        <input
          type="checkbox"
          aria-label={`Argument ${number} is secret`}
          checked={mark !== ''}
          onChange={({ target }) => onChange((target.checked ? SECRET : '') + plain)}
        />
        secret
      </label>
      <button aria-label={`Remove argument ${number}`} title="Remove" onClick={() => onChange(undefined)}>
        ×
      </button>
    </li>
  );
}
