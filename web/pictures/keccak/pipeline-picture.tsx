import { memo, useMemo } from 'react';
import { countUpTo, regionsAt, type Recording, type Role } from '../../../library/index.ts';
import { countOf, decimal } from '../../numbers.tsx';
import type { PictureProps } from '../figure.tsx';
import { arrows } from '../keys.ts';
import { clamp } from '../layout.ts';
import { KINDS, slotFor, talliesOf, type Kind, type Phase, type Slot, type Tally } from './instructions.ts';
import { RoundFigure, slotAt, useFollowing } from './round-figure.tsx';

const ROWS = 16;
const ROW_PIXELS = 21;
const STRIP_Y = 28;
const TALLIES_Y = STRIP_Y + ROWS * ROW_PIXELS + 44;
const TALLY_PIXELS = 24;
/** Columns keep their width from one part of the code to the next, unless a part needs more than these. */
const USUAL_CYCLES = 26;
const CHARACTER_PIXELS = 6.4;

const PHASES: Readonly<Record<Phase, { letter: string; name: string; role: Role }>> = {
  address: { letter: 'A', name: 'address', role: 'operand' },
  data: { letter: 'D', name: 'data', role: 'operand' },
  store: { letter: 'S', name: 'store', role: 'result' },
  wait: { letter: '·', name: 'wait', role: 'other' },
  work: { letter: '', name: 'other', role: 'other' },
};

const KIND_NAMES: Readonly<Record<Kind, { name: string; role: Role }>> = {
  load: { name: 'First loads', role: 'operand' },
  'later-load': { name: 'Loads after a load', role: 'operand' },
  store: { name: 'Stores on their own', role: 'result' },
  'later-store': { name: 'Stores after a load', role: 'result' },
  other: { name: 'All else', role: 'other' },
};

/** The first step shown. Pages start where a part of the round does, so that its loads are seen together. */
function pageStart({ trace }: Recording, step: number): number {
  const path = regionsAt(trace, step).map((index) => trace.regions[index]!);
  const depth = path.findIndex(({ kind }) => kind === 'round');
  const start = (depth < 0 ? undefined : path[depth + 1]?.start.position) ?? 0;
  return clamp(step - ((step - start) % ROWS), 0, trace.steps.addresses.length - ROWS);
}

function Cell({ phase, x, size }: { phase: Phase; x: number; size: number }) {
  return (
    <g className="phase" data-phase={phase} data-role={PHASES[phase].role}>
      <rect x={x + 1} y={2} width={Math.max(size - 2, 1)} height={ROW_PIXELS - 4} rx={2} />
      <text x={x + size / 2} y={ROW_PIXELS / 2}>
        {PHASES[phase].letter}
      </text>
    </g>
  );
}

interface RowProps {
  readonly slot: Slot;
  readonly row: number;
  readonly x: number;
  readonly size: number;
  readonly width: number;
  /** Below 0 if it has run, 0 if it ran last, and above 0 if it is yet to run. */
  readonly when: number;
}

const Row = memo(function Row({ slot: { step, text, cost, phases }, row, x, size, width, when }: RowProps) {
  const right = x + phases.length * size + 5;
  const room = width - 26 - right;
  const isOnLeft = text.length * CHARACTER_PIXELS > room && x > room;
  return (
    <g
      className="instruction"
      data-slot={step}
      data-when={when}
      transform={`translate(0 ${STRIP_Y + row * ROW_PIXELS})`}
    >
      <rect className="target" width={width} height={ROW_PIXELS} rx={3} />
      {phases.map((phase, index) => (
        <Cell key={index} phase={phase} x={x + index * size} size={size} />
      ))}
      <text className="code" x={isOnLeft ? x - 5 : right} y={ROW_PIXELS / 2} textAnchor={isOnLeft ? 'end' : 'start'}>
        {text}
      </text>
      <text className="number" x={width - 4} y={ROW_PIXELS / 2}>
        {when <= 0 && `+${cost}`}
      </text>
    </g>
  );
});

const Legend = memo(function Legend({ width }: { width: number }) {
  return (
    <>
      {(['address', 'data', 'store', 'wait'] as const).map((phase, index) => (
        <g key={phase} transform={`translate(${[0, 72, 126, 184][index]} -2)`}>
          <Cell phase={phase} x={0} size={19} />
          <text className="note" x={23} y={ROW_PIXELS / 2}>
            {PHASES[phase].name}
          </text>
        </g>
      ))}
      <text className="note" x={width - 4} y={8} textAnchor="end">
        cycles
      </text>
    </>
  );
});

function Strip({ slots, last, width }: { slots: readonly Slot[]; last: number; width: number }) {
  const first = Math.min(...slots.map(({ firstCycle }) => firstCycle));
  const end = Math.max(...slots.map(({ firstCycle, phases }) => firstCycle + phases.length));
  const columns = Math.max(end - first, USUAL_CYCLES);
  const size = (width - 30) / columns;
  const lines = Array.from({ length: columns + 1 }, (_, column) => `M${column * size} ${STRIP_Y}v${ROWS * ROW_PIXELS}`);
  return (
    <>
      <path className="cycle-lines" d={lines.join('')} />
      {slots.map((slot, row) => (
        <Row
          key={row}
          slot={slot}
          row={row}
          x={(slot.firstCycle - first) * size}
          size={size}
          width={width}
          when={Math.sign(slot.step - last)}
        />
      ))}
      <text
        className="note"
        y={STRIP_Y + ROWS * ROW_PIXELS + 11}
      >{`Each column is a cycle, from ${decimal(first)}`}</text>
    </>
  );
}

function Tallies({ tallies, position, width }: { tallies: Record<Kind, Tally>; position: number; width: number }) {
  const [barX, barPixels] = [122, width - 122 - 100];
  const counts = KINDS.map((kind) => countUpTo(tallies[kind].positions, position, (each) => each));
  const totals = KINDS.map((kind, row) => tallies[kind].cycles[counts[row]!]!);
  const most = Math.max(...totals, 1);
  return (
    <g transform={`translate(0 ${TALLIES_Y})`}>
      <text className="heading">Cycles so far</text>
      {KINDS.map((kind, row) => {
        const [count, cycles] = [counts[row]!, totals[row]!];
        const length = (cycles / most) * barPixels;
        return (
          <g
            key={kind}
            className="tally"
            data-kind={kind}
            data-role={KIND_NAMES[kind].role}
            transform={`translate(0 ${(row + 1) * TALLY_PIXELS})`}
          >
            <text>{KIND_NAMES[kind].name}</text>
            <rect x={barX} y={-8} width={Math.max(length, 1)} height={16} rx={2} />
            <text x={barX + length + 7}>
              {decimal(cycles)}
              <tspan className="note">{count > 0 && `  ${(cycles / count).toFixed(1)} each`}</tspan>
            </text>
          </g>
        );
      })}
    </g>
  );
}

function describe(slot: Slot | undefined): string {
  const idea = 'A load takes a cycle for its address and one for its data, in which the next load or store can start.';
  if (!slot) return `${idea} So loads are cheapest together.`;
  const overlap = slot.cost < slot.phases.length ? ', as it started during the instruction before' : '';
  return `${idea} The last instruction, ${slot.text}, added ${countOf(slot.cost, 'cycle')}${overlap}.`;
}

/** The instructions around the present against their cycles, and what loads and stores have cost. */
export default function PipelinePicture(props: PictureProps): React.JSX.Element {
  const following = useFollowing(props);
  const { round, position, onSeek } = following;
  const { recording } = props.side;
  const { permutation } = round;
  const { length } = recording.trace.steps.addresses;
  const tallies = useMemo(() => talliesOf(recording, permutation), [recording, permutation]);
  // Before the first round there is no load to look at, so the strip waits there.
  const start = pageStart(recording, clamp(position - 1, permutation[0]!.start, length - 1));
  const slots = useMemo(
    () => Array.from({ length: Math.min(ROWS, length - start) }, (_, row) => slotFor(recording, start + row)),
    [recording, start, length],
  );
  const move = (distance: number): void => onSeek(clamp(position + distance, 0, length));
  const keys = {
    help: 'The arrows move by an instruction, and the page keys by a screenful.',
    actions: { ...arrows(move), PageUp: () => move(-ROWS), PageDown: () => move(ROWS) },
  };
  return (
    <RoundFigure
      title="Loads in the pipeline"
      caption={describe(slots[position - 1 - start])}
      following={following}
      keys={keys}
    >
      {(width) => ({
        height: TALLIES_Y + (KINDS.length + 0.5) * TALLY_PIXELS,
        marks: (
          <>
            <Legend width={width} />
            <g onClick={(event) => slotAt(event) >= 0 && onSeek(slotAt(event) + 1)}>
              <Strip slots={slots} last={position - 1} width={width} />
            </g>
            <Tallies tallies={tallies} position={position} width={width} />
          </>
        ),
      })}
    </RoundFigure>
  );
}
