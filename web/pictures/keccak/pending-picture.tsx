import { memo, useMemo } from 'react';
import { countUpTo } from '../../../library/index.ts';
import { useFormat, type FormatValue } from '../../explorer/value-format.tsx';
import { countOf } from '../../numbers.tsx';
import type { PictureProps } from '../figure.tsx';
import { WrongMark } from '../marks.tsx';
import { rotationsIn } from './instructions.ts';
import { RoundFigure, slotAt, useFollowing, type Following } from './round-figure.tsx';
import { knownAt, offsetOf, PLACES, routeOf, slotOf, turnOf, type Place, type Word } from './rounds.ts';
import { WORD, wordName } from './wording.ts';

const RADIUS = 10;
const ROW_PIXELS = 50;
const HEADING_PIXELS = 40;
const GRID_PIXELS = HEADING_PIXELS + 5 * ROW_PIXELS + 22;
const GRID_GAP = 36;
const BAR_PIXELS = 56;
const BASELINE_Y = 100;
/** The words that rho rotates. A bar of this many is `BAR_PIXELS` high. */
const RHO_ROTATIONS = PLACES.filter((place) => turnOf(offsetOf(place), place.half) > 0).length;

/** `paid` is a rotation that an operand has absorbed, and `explicit` one that took an instruction. */
type Standing = 'unknown' | 'owed' | 'paid' | 'explicit';

interface Reading {
  readonly word?: Word;
  readonly standing: Standing;
}

const centreOf = ({ x, y, half }: Place, pitch: number): [number, number] => [
  (x + 0.5) * pitch + (2 * half - 1) * (RADIUS + 2),
  HEADING_PIXELS + y * ROW_PIXELS + RADIUS + 3,
];

/** From the top, anticlockwise: 32 places are a full turn. */
function wedge(places: number): string {
  const angle = (places * Math.PI) / 16;
  const end = [-Math.sin(angle), -Math.cos(angle)].map((each) => (RADIUS * each).toFixed(1)).join(' ');
  return places === 0 ? '' : `M0 0V${-RADIUS}A${RADIUS} ${RADIUS} 0 ${Number(places > 16)} 0 ${end}z`;
}

const Dial = memo(function Dial(props: { place: Place; pitch: number; places: number; standing: Standing }) {
  const { place, pitch, places, standing } = props;
  const label = { unknown: '', owed: places, paid: places, explicit: 'ror' }[standing];
  return (
    <g
      className="dial"
      data-slot={slotOf(place)}
      data-standing={standing}
      transform={`translate(${centreOf(place, pitch).join(' ')})`}
    >
      <circle r={RADIUS} />
      <path d={standing === 'unknown' ? '' : wedge(places)} />
      <text y={RADIUS + 10}>{label}</text>
    </g>
  );
});

function inputReading({ round: { after }, position }: Following, slot: number): Reading {
  const word = after.load[slot];
  const theta = knownAt(after.theta[slot], position);
  if (!word) return { standing: 'unknown' };
  return theta?.pending === 0 && word.pending > 0 ? { word, standing: 'paid' } : { word, standing: 'owed' };
}

/** A word of the output is first what pi brings there, and then what chi makes of it. */
function outputReading({ round: { after }, position }: Following, slot: number): Reading {
  const word = knownAt(after.chi[slot], position) ?? knownAt(after.pi[slot], position);
  if (!word) return { standing: 'unknown' };
  return { word, standing: after.rho[slotOf(routeOf(word).rho)]?.instructions ? 'explicit' : 'owed' };
}

const SIDES = {
  load: {
    title: 'Owed from the last round',
    note: 'θ’s eor pays each on the way',
    read: inputReading,
    target: 'theta',
  },
  chi: {
    title: 'Left for the next round',
    note: 'by ρ, after π and χ have moved them',
    read: outputReading,
    target: 'chi',
  },
} as const;

function Dials({ step, following, pitch }: { step: keyof typeof SIDES; following: Following; pitch: number }) {
  const { round, word, mistake, pick } = following;
  const { title, note, read, target } = SIDES[step];
  const centre = (each: Word): [number, number] => centreOf(routeOf(each)[step], pitch);
  const followed = word && word.step !== 'parity' && word.step !== 'effect' && centre(word);
  const wrong = mistake?.round === round && centre(mistake.word);
  return (
    <g data-step={step} data-role="product" onClick={(event) => pick(round.after[target][slotAt(event)])}>
      <text className="heading" y={8}>
        {title}
      </text>
      <text className="note" y={24}>
        {note}
      </text>
      {PLACES.map((place, slot) => {
        const { word: shown, standing } = read(following, slot);
        return <Dial key={slot} place={place} pitch={pitch} places={shown?.pending ?? 0} standing={standing} />;
      })}
      {followed && <circle className="followed latest" cx={followed[0]} cy={followed[1]} r={RADIUS + 1.5} />}
      {wrong && <WrongMark x={wrong[0]} y={wrong[1]} />}
    </g>
  );
}

const Bar = memo(function Bar({ slot, count, pitch }: { slot: number; count?: number; pitch: number }) {
  const height = Math.max(Math.min((count ?? 0) / RHO_ROTATIONS, 1.1) * BAR_PIXELS, 1);
  return (
    <g className="bar" data-slot={slot} data-value={count} transform={`translate(${slot * pitch} ${BASELINE_Y})`}>
      <rect x={1} y={-height} width={pitch - 2} height={height} />
      <text x={pitch / 2} y={-height - 8} data-small={pitch < 18}>
        {count}
      </text>
    </g>
  );
});

function Bars({ counts, width }: { counts: readonly (number | undefined)[]; width: number }) {
  return (
    <g data-role="product">
      <text className="heading" y={8}>
        Rotation instructions in each round
      </text>
      {counts.map((count, slot) => (
        <Bar key={slot} slot={slot} count={count} pitch={width / Math.max(counts.length, 24)} />
      ))}
      <path className="benchmark" d={`M0 ${BASELINE_Y - BAR_PIXELS}h${width}`} />
      <text
        className="note"
        y={BASELINE_Y + 15}
      >{`The dashes mark ${RHO_ROTATIONS}, one for each word that ρ rotates.`}</text>
    </g>
  );
}

function describe(word: Word | undefined, rotations: number, format: FormatValue): string {
  const idea = 'A dial shows how far a word has yet to be rotated; a full turn is 32 places.';
  const cost = `This round has spent ${countOf(rotations, 'instruction')} on rotating.`;
  if (!word) return `${idea} ${cost}`;
  const debt =
    word.pending > 0 ? `, which rotated by ${word.pending} is ${format(word.value, WORD)}` : ', with nothing pending';
  return `${idea} For ${wordName(word)}, the register holds ${format(word.held, WORD)}${debt}. ${cost}`;
}

/** The rotations that each word of the state is still owed, and the instructions that rotating has taken. */
export default function PendingPicture(props: PictureProps): React.JSX.Element {
  const following = useFollowing(props);
  const { round, position, word, onSeek } = following;
  const { recording } = props.side;
  const { permutation } = round;
  const format = useFormat();
  const rotations = useMemo(() => permutation.map((each) => rotationsIn(recording, each)), [recording, permutation]);
  const counts = rotations.map((positions, index) =>
    permutation[index]!.start <= round.start ? countUpTo(positions, position, (each) => each) : undefined,
  );
  const caption = describe(word, counts[permutation.indexOf(round)]!, format);
  return (
    <RoundFigure title="Pending rotations" caption={caption} following={following}>
      {(width) => {
        const isWide = width >= 560;
        const pitch = (isWide ? (width - GRID_GAP) / 2 : width) / 5;
        const barsY = (isWide ? 1 : 2) * GRID_PIXELS;
        const marks = (
          <>
            <Dials step="load" following={following} pitch={pitch} />
            <g transform={isWide ? `translate(${5 * pitch + GRID_GAP} 0)` : `translate(0 ${GRID_PIXELS})`}>
              <Dials step="chi" following={following} pitch={pitch} />
            </g>
            <g
              transform={`translate(0 ${barsY})`}
              onClick={(event) => onSeek(permutation[slotAt(event)]?.end ?? position)}
            >
              <Bars counts={counts} width={width} />
            </g>
          </>
        );
        return { height: barsY + BASELINE_Y + 26, marks };
      }}
    </RoundFigure>
  );
}
