import { useContext, useMemo } from 'react';
import { describeRegion, type Recording } from '../../../library/index.ts';
import { ExplorerContext } from '../../explorer/explorer-context.ts';
import { useFormat, type FormatValue } from '../../explorer/value-format.tsx';
import { listOf, wholeNumber } from '../../links/codecs.ts';
import { useLinkState } from '../../links/use-link-state.ts';
import { decimal } from '../../numbers.tsx';
import type { Side } from '../../runner/runner.ts';
import { useAnswer, type Answer } from '../../use-answer.ts';
import { Figure, type PictureProps } from '../figure.tsx';
import { followableMaps } from './maps.ts';
import { journeyOf, trailOf, type Journey, type Step } from './trail.ts';
import './nussbaumer.css';
import './trail.css';

/** The operand, the coefficient, and the turn to take at each stage. */
const FOLLOW = { name: 'follow', codec: listOf(wholeNumber()), isPinned: true };
/** It lies in a row that gets rotated, also in a polynomial of 16. */
const AT_FIRST = [0, 43];

const HELP = 'Words wrap modulo 2³². Where a stage passes it on to several, choose which to go on with.';

const MAP = { left: 44, top: 22, height: 124 };

/** The run from its start to the end of its first product, whichever excerpt is on screen. */
function useWholeProduct(side: Side): Answer<Recording> {
  const { runner, request, sides } = useContext(ExplorerContext)!;
  const [index, to] = [sides.indexOf(side), followableMaps(side.recording).at(-1)!.end!.position];
  return useAnswer(JSON.stringify([request, index]), () => runner.excerpt(index, { from: 0, to: to + 1 }));
}

/** By the input that holds its coefficients, if one does. */
function operandName({ recording, polynomial }: Journey, kind: string): string {
  const holdsIt = (input: unknown): boolean =>
    Array.isArray(input) && polynomial.every(({ value }, n) => input[n] === value);
  const name = Object.keys(recording.inputs).find((each) => holdsIt(recording.inputs[each]));
  const { label, short = label } = describeRegion(kind);
  return name ? `${name}, through ${short}` : `the operand of ${short}`;
}

function describe({ name, taken: { where, sum, word } }: Step, format: FormatValue): string {
  const written = (part: string | number, index: number): string => {
    if (typeof part === 'string') return part;
    const text = sum[index + 1] === '×' && Math.abs(part) <= 12 ? decimal(part) : format(part);
    return part < 0 && index > 0 && sum[index - 1] !== '(' ? `(${text})` : text;
  };
  const working = sum.map(written).join(' ').replace('( ', '(').replace(' )', ')');
  return `${name}: ${where} is ${working && `${working} = `}${format(word.value)}.`;
}

interface TrailProps {
  readonly steps: readonly Step[];
  /** In the whole run, as is what `onSeek` takes. */
  readonly now: number;
  readonly onSeek: (position: number) => void;
}

/** Stages across and rows down: the followed word, in front of all that the coefficient reaches. */
function RowMap({
  steps,
  now,
  onSeek,
  rowCount,
  width,
}: TrailProps & { readonly rowCount: number; readonly width: number }): React.JSX.Element {
  const x = (index: number): number => MAP.left + (index * (width - MAP.left - 10)) / (steps.length - 1);
  const y = (row: number): number => MAP.top + (row * MAP.height) / (rowCount - 1);
  const fan = steps.flatMap(({ spread }, index) =>
    spread.map(([from, to]) => `M${x(index - 1)} ${y(from)}L${x(index)} ${y(to)}`),
  );
  return (
    <svg
      className="nussbaumer trail-map"
      width={width}
      height={MAP.top + MAP.height + 12}
      role="img"
      aria-label="The rows that the coefficient passes through"
    >
      {[0, rowCount / 2, rowCount - 1].map((row) => (
        <text key={row} className="note end" x={MAP.left - 8} y={y(row)}>
          row {row}
        </text>
      ))}
      <path className="wings" d={fan.join('')} />
      <polyline points={steps.map(({ taken }, index) => `${x(index)},${y(taken.row)}`).join(' ')} />
      {steps.map(({ mark, taken, position }, index) => (
        <g key={index} className="clickable" transform={`translate(${x(index)})`} onClick={() => onSeek(position)}>
          <text className="axis" y={6}>
            {mark}
          </text>
          <circle className={position <= now ? 'passed' : undefined} cy={y(taken.row)} r={position === now ? 6 : 4} />
        </g>
      ))}
    </svg>
  );
}

function StepList({
  steps,
  now,
  onSeek,
  onTurn,
}: TrailProps & { readonly onTurn: (step: number, move: number) => void }): React.JSX.Element {
  const format = useFormat();
  return (
    <ol className="trail" aria-label="Its way">
      {steps.map(({ name, moves, taken, instruction, position }, index) => (
        <li
          key={index}
          className={position > now ? 'to-come' : undefined}
          aria-current={position === now ? 'step' : undefined}
        >
          <button className="link" onClick={() => onSeek(position)}>
            {name}
          </button>
          {moves.length > 1 ? (
            <select
              aria-label={`${name} takes it to`}
              value={moves.indexOf(taken)}
              onChange={({ target }) => onTurn(index, Number(target.value))}
            >
              {moves.map(({ where }, move) => (
                <option key={where} value={move}>
                  {where}
                </option>
              ))}
            </select>
          ) : (
            <span>{taken.where}</span>
          )}
          <b>{format(taken.word.value)}</b>
          <code>{instruction}</code>
        </li>
      ))}
    </ol>
  );
}

function Stepper({ steps, now, onSeek }: TrailProps): React.JSX.Element[] {
  const targets = {
    'Previous stage': steps.findLast(({ position }) => position < now),
    'Next stage': steps.find(({ position }) => position > now),
  };
  return Object.entries(targets).map(([label, step]) => (
    <button key={label} aria-disabled={!step} onClick={() => step && onSeek(step.position)}>
      {label}
    </button>
  ));
}

interface ChooserProps {
  readonly names: readonly string[];
  readonly count: number;
  readonly operand: number;
  readonly coefficient: number;
  readonly onChoose: (choice: [operand: number, coefficient: number]) => void;
}

function Chooser({ names, count, operand, coefficient, onChoose }: ChooserProps): React.JSX.Element {
  const options = (labels: readonly (string | number)[]): React.JSX.Element[] =>
    labels.map((label, value) => (
      <option key={value} value={value}>
        {label}
      </option>
    ));
  return (
    <span>
      Coefficient{' '}
      <select
        aria-label="Coefficient"
        value={coefficient}
        onChange={({ target }) => onChoose([operand, Number(target.value)])}
      >
        {options([...Array(count).keys()])}
      </select>{' '}
      of{' '}
      <select
        aria-label="Operand"
        value={operand}
        onChange={({ target }) => onChoose([Number(target.value), coefficient])}
      >
        {options(names)}
      </select>
    </span>
  );
}

function Trail({ whole, side, onSeek }: PictureProps & { readonly whole: Recording }): React.JSX.Element {
  const format = useFormat();
  const [followed, setFollowed] = useLinkState(FOLLOW, AT_FIRST);
  const { journeys, names } = useMemo(() => {
    const kinds = followableMaps(whole)
      .slice(0, 2)
      .map(({ kind }) => kind);
    const journeys = kinds.map((kind) => journeyOf(whole, kind));
    return { journeys, names: kinds.map((kind, index) => operandName(journeys[index]!, kind)) };
  }, [whole]);
  const operand = followed[0]! % journeys.length;
  const journey = journeys[operand]!;
  const coefficient = (followed[1] ?? 0) % journey.polynomial.length;
  const steps = useMemo(() => trailOf(journey, coefficient, followed.slice(2)), [journey, coefficient, followed]);
  const trail = {
    steps,
    now: side.state.instructions,
    onSeek: (position: number) => onSeek(position - side.recording.origin),
  };
  const onTurn = (step: number, move: number): void =>
    setFollowed([operand, coefficient, ...steps.slice(1, step).map(({ moves, taken }) => moves.indexOf(taken)), move]);
  const latest = steps.findLast(({ position }) => position <= trail.now);
  const caption = `${latest ? describe(latest, format) : 'The faint lines are all that it reaches.'} ${HELP}`;
  return (
    <Figure title="One coefficient" caption={<span className="steady">{caption}</span>}>
      {(width) => (
        <>
          <div className="trail-controls">
            <Chooser {...{ names, operand, coefficient }} count={journey.polynomial.length} onChoose={setFollowed} />
            <Stepper {...trail} />
          </div>
          <RowMap {...trail} rowCount={2 * journey.size} width={width} />
          <StepList {...trail} onTurn={onTurn} />
        </>
      )}
    </Figure>
  );
}

/** One coefficient from the input to the output: where each stage puts it, its value, and the instruction that does it. */
export default function TrailPicture(props: PictureProps): React.JSX.Element {
  const { value: whole, problem } = useWholeProduct(props.side);
  return whole ? (
    <Trail {...props} whole={whole} />
  ) : (
    <p className="picture loading">{problem ?? 'Tracing the whole product…'}</p>
  );
}
