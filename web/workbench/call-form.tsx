import { boardsOf, type Cpu, type FunctionChoice } from '../../library/index.ts';
import { BOARD } from '../explorer/use-inputs.ts';
import { useLinkState } from '../links/use-link-state.ts';
import { decimal } from '../numbers.tsx';
import { ArgumentRow } from './argument-row.tsx';
import { CYCLE_LIMITS, type Call } from './work/work.ts';

interface CallFormProps {
  readonly cpu: Cpu;
  readonly call: Call;
  readonly functions: readonly FunctionChoice[];
  /** They stand in for the call's own while it has none. */
  readonly contractArgs: readonly string[];
  readonly onChange: (call: Call) => void;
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

function Chip({ cpu, call, onChange }: CallFormProps): React.JSX.Element {
  const boards = boardsOf(cpu);
  const [[board], setBoards] = useLinkState(BOARD, [boards[0]!.name]);
  return (
    <>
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
    </>
  );
}

/** Which function to call, and with what. Every change calls it again. */
export function CallForm(props: CallFormProps): React.JSX.Element {
  const { call, contractArgs, onChange } = props;
  const args = call.args.length > 0 ? call.args : contractArgs;
  const setArgument = (index: number, word?: string): void =>
    onChange({ ...call, args: args.toSpliced(index, 1, ...(word === undefined ? [] : [word])) });
  return (
    <div className="call-form" role="group" aria-label="Call">
      <div className="call-head">
        <h2>Call</h2>
        <FunctionPicker {...props} />
      </div>
      <ol>
        {args.map((word, index) => (
          <ArgumentRow key={index} number={index + 1} word={word} onChange={(changed) => setArgument(index, changed)} />
        ))}
      </ol>
      {contractArgs.length > 0 && call.args.length > 0 && (
        <button className="link" onClick={() => onChange({ ...call, args: [] })}>
          Take the arguments from its contract
        </button>
      )}
      <div className="call-options">
        <button onClick={() => setArgument(args.length, 'buf:1024:random')}>Add an argument</button>
        <Chip {...props} />
      </div>
    </div>
  );
}
