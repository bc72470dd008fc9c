import { useId } from 'react';
import { boardsOf, INTEGER_TYPES, type Cpu, type FunctionChoice } from '../../library/index.ts';
import { BOARD } from '../explorer/use-inputs.ts';
import { useLinkState } from '../links/use-link-state.ts';
import { decimal } from '../numbers.tsx';
import { CYCLE_LIMITS, type Call } from './work/work.ts';

interface CallFormProps {
  readonly cpu: Cpu;
  readonly call: Call;
  readonly functions: readonly FunctionChoice[];
  readonly onChange: (call: Call) => void;
}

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
  readonly fillsId: string;
  readonly onChange: (word: string | undefined) => void;
}

function ArgumentRow({ number, word, fillsId, onChange }: ArgumentRowProps): React.JSX.Element {
  const mark = word.startsWith(SECRET) ? SECRET : '';
  const plain = word.slice(mark.length);
  const prefix = [...FORMS.keys()].find((each) => each !== '' && plain.startsWith(each)) ?? '';
  const value = plain.slice(prefix.length);
  const [, size = '', fill = ''] = /^([^:]*):?(.*)$/s.exec(value)!;
  const setValue = (text: string): void => onChange(mark + prefix + text);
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
        {prefix === 'buf:' ? (
          <>
            {field('Bytes', size, (text) => setValue(fill ? `${text}:${fill}` : text))}
            {field('Fill', fill, (text) => setValue(text ? `${size}:${text}` : size), fillsId)}
          </>
        ) : (
          field('Value', value, setValue)
        )}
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

function FunctionPicker({ call, functions, onChange }: CallFormProps): React.JSX.Element {
  const isCalled = ({ file, symbol }: FunctionChoice): boolean => file === call.file && symbol === call.symbol;
  const choices = functions.some(isCalled) ? functions : [call, ...functions];
  return (
    <select
      aria-label="Function"
      value={choices.findIndex(isCalled)}
      onChange={({ target }) => onChange({ ...call, ...choices[Number(target.value)] })}
    >
      {[...new Set(choices.map(({ file }) => file))].map((file) => (
        <optgroup key={file} label={file}>
          {choices.map(
            (choice, index) =>
              choice.file === file && (
                <option key={index} value={index}>
                  {choice.symbol}
                </option>
              ),
          )}
        </optgroup>
      ))}
    </select>
  );
}

/** Which function to call, and with what. Every change calls it again. */
export function CallForm(props: CallFormProps): React.JSX.Element {
  const { cpu, call, onChange } = props;
  const fillsId = useId();
  const boards = boardsOf(cpu);
  const [[board], setBoards] = useLinkState(BOARD, [boards[0]!.name]);
  const setArgument = (index: number, word?: string): void =>
    onChange({ ...call, args: call.args.toSpliced(index, 1, ...(word === undefined ? [] : [word])) });
  return (
    <div className="call-form" role="group" aria-label="Call">
      <div className="call-head">
        <h2>Call</h2>
        <FunctionPicker {...props} />
      </div>
      <ol>
        {call.args.map((word, index) => (
          <ArgumentRow
            key={index}
            number={index + 1}
            word={word}
            fillsId={fillsId}
            onChange={(changed) => setArgument(index, changed)}
          />
        ))}
      </ol>
      <datalist id={fillsId}>
        {Object.entries(FILLS).map(([value, label]) => (
          <option key={value} value={value} label={label} />
        ))}
      </datalist>
      <div className="call-options">
        <button onClick={() => setArgument(call.args.length, 'buf:1024:random')}>Add an argument</button>
        <select aria-label="Board" value={board} onChange={({ target }) => setBoards([target.value])}>
          {boards.map(({ name, title }) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </select>
        <select
          aria-label="Cycle limit"
          value={call.maxCycles}
          onChange={({ target }) => onChange({ ...call, maxCycles: Number(target.value) })}
        >
          {CYCLE_LIMITS.map((limit) => (
            <option key={limit} value={limit}>
              ≤ {decimal(limit / 1e6)}M cycles
            </option>
          ))}
        </select>
      </div>
    </div>
  );
}
