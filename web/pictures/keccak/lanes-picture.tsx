import { memo } from 'react';
import { describeQuantity } from '../../../library/index.ts';
import { useFormat, type FormatValue } from '../../explorer/value-format.tsx';
import type { PictureProps } from '../figure.tsx';
import { WrongMark } from '../marks.tsx';
import { RoundFigure, slotAt, useFollowing, type Following } from './round-figure.tsx';
import { knownAt, LANE_STEPS, offsetOf, PLACES, routeOf, slotOf } from './rounds.ts';
import type { LaneStep, Place, Step, Word } from './rounds.ts';
import { HALVES, laneName, WORD, wordName } from './wording.ts';

const HEADING_PIXELS = 38;
const LANE_GAP = 4;

const HEADINGS: Readonly<Record<LaneStep, readonly [string, string]>> = {
  load: ['Input', 'and each column’s parity C'],
  theta: ['θ  theta', 'adds D, from two parities'],
  rho: ['ρ  rho', 'rotates each lane'],
  pi: ['π  pi', 'moves the lanes'],
  chi: ['χ  chi', 'mixes each row'],
  iota: ['ι  iota', 'adds a constant to (0, 0)'],
};

/** The row of column sums under a grid. */
const SUMS: Partial<Record<LaneStep, readonly [Step, string]>> = { load: ['parity', 'C'], theta: ['effect', 'D'] };

const pitchOf = (bit: number): number => 8 * bit + LANE_GAP + 1;
const cornerOf = ({ x, y, half }: Place, bit: number): [number, number] => [
  x * pitchOf(bit),
  y * pitchOf(bit) + half * (4 * bit + 1),
];

/** A square for each bit that is set, eight to a line, with bit 0 at the bottom right as in writing. */
function bitsPath(value: number, bit: number): string {
  let path = '';
  for (let line = 0; line < 4; line++) {
    const digits = ((value >>> (24 - 8 * line)) & 0xff).toString(2).padStart(8, '0');
    for (const { index, 0: ones } of digits.matchAll(/1+/g)) {
      path += `M${index * bit} ${line * bit}h${ones.length * bit}v${bit}h${-ones.length * bit}z`;
    }
  }
  return path;
}

const Tile = memo(function Tile({ place, value, bit }: { place: Place; value?: number; bit: number }) {
  return (
    <g
      className="tile"
      data-slot={slotOf(place)}
      data-value={value}
      transform={`translate(${cornerOf(place, bit).join(' ')})`}
    >
      <rect width={8 * bit} height={4 * bit} />
      <path d={value === undefined ? '' : bitsPath(value, bit)} />
    </g>
  );
});

/** The other words that go into `word`, by the grid in which they stand. */
function ingredientsOf({ step, x, y, half }: Word): Partial<Record<Step, Place[]>> {
  const along = (columns: number, row = 0, which = half): Place => ({ x: (x + columns) % 5, y: row, half: which });
  if (step === 'parity') return { load: [0, 1, 2, 3, 4].map((row) => along(0, row)) };
  if (step === 'effect') return { parity: [along(4), along(1, 0, 1 - half)] };
  if (step === 'theta') return { effect: [along(0)] };
  return step === 'chi' ? { pi: [along(1, y), along(2, y)] } : {};
}

/** Where the followed word stands in a grid. A column's sum stands only in its own. */
function placeIn(step: Step, word: Word | undefined): Place | undefined {
  if (!word || word.step === step) return word;
  const isLane = (each: Step): each is LaneStep => (LANE_STEPS as readonly Step[]).includes(each);
  return isLane(step) && isLane(word.step) ? routeOf(word)[step] : undefined;
}

interface GridProps {
  readonly step: Step;
  readonly following: Following;
  readonly bit: number;
}

function Grid({ step, rows, y, following, bit }: GridProps & { readonly rows: number; readonly y: number }) {
  const { round, position, word, mistake, pick } = following;
  const words = round.after[step];
  const outline = (place: Place, className: string, key = 0): React.JSX.Element => {
    const [left, top] = cornerOf(place, bit);
    return (
      <rect key={key} className={className} x={left - 1} y={top - 1} width={8 * bit + 2} height={4 * bit + 2} rx={2} />
    );
  };
  const followed = placeIn(step, word);
  const wrong = mistake?.round === round && mistake.word.step === step && cornerOf(mistake.word, bit);
  const { role } = describeQuantity(step === 'load' ? 'lane' : rows === 1 ? step : `after_${step}`);
  return (
    <g
      data-step={step}
      data-role={role}
      transform={`translate(0 ${y})`}
      onClick={(event) => pick(words[slotAt(event)])}
    >
      {PLACES.slice(0, 10 * rows).map((place, slot) => (
        <Tile key={slot} place={place} value={knownAt(words[slot], position)?.value} bit={bit} />
      ))}
      {word && ingredientsOf(word)[step]?.map((place, index) => outline(place, 'ingredient', index))}
      {followed && outline(followed, word?.step === step ? 'followed latest' : 'followed')}
      {wrong && <WrongMark x={wrong[0] + 4 * bit} y={wrong[1] + 2 * bit} />}
    </g>
  );
}

const sumsPixels = (bit: number): number => pitchOf(bit) + 6;

function Panel({ step, following, bit, hasRoomForSums }: GridProps & { step: LaneStep; hasRoomForSums: boolean }) {
  const format = useFormat();
  const [title, subtitle] = HEADINGS[step];
  const [sums, sumsName] = SUMS[step] ?? [];
  const bottom = HEADING_PIXELS + 5 * pitchOf(bit);
  const place = placeIn(step, following.word);
  const known = place && knownAt(following.round.after[step][slotOf(place)], following.position);
  const valueY = bottom + (hasRoomForSums ? sumsPixels(bit) : 0) + 8;
  return (
    <>
      <text className="heading" y={8}>
        {title}
      </text>
      <text className="note" y={24}>
        {subtitle}
      </text>
      <Grid step={step} rows={5} y={HEADING_PIXELS} following={following} bit={bit} />
      {sums && <Grid step={sums} rows={1} y={bottom + 6} following={following} bit={bit} />}
      {sums && (
        <text className="row-name" x={-4} y={bottom + 6 + 4 * bit}>
          {sumsName}
        </text>
      )}
      <text className="note" y={valueY}>
        {place && `${laneName(place)} ${HALVES[place.half]}`}
      </text>
      <text className="number" data-shown={step} x={5 * pitchOf(bit) - LANE_GAP} y={valueY}>
        {known && format(known.value, WORD)}
      </text>
    </>
  );
}

function explain(word: Word): string {
  const { load } = routeOf(word);
  const lane = (columns: number): string => laneName({ ...word, x: (word.x + columns) % 5 });
  return {
    load: 'Each lane is a square, with its 32 even bits above its 32 odd ones',
    parity: 'It is the sum of its column’s five words',
    effect: `It is the sum of C[${(word.x + 4) % 5}], and of C[${(word.x + 1) % 5}] rotated by 1`,
    theta: `θ has added D[${word.x}]`,
    rho: `ρ rotates this lane by ${offsetOf(load)}`,
    pi: `π has brought it from ${laneName(load)}`,
    chi: `χ has flipped each bit where ${lane(1)} has 0 and ${lane(2)} has 1`,
    iota: 'ι has added the round’s constant',
  }[word.step];
}

function describe(word: Word | undefined, format: FormatValue): string {
  const idea = 'The code takes half a row at a time through all five steps.';
  return word ? `${idea} Now ${wordName(word)} is ${format(word.value, WORD)}. ${explain(word)}.` : idea;
}

/** The state after each step of the current round, filled in as the code computes it. */
export default function LanesPicture(props: PictureProps): React.JSX.Element {
  const following = useFollowing(props);
  const format = useFormat();
  return (
    <RoundFigure title="Lanes through a round" caption={describe(following.word, format)} following={following}>
      {(width) => {
        const columns = width < 490 ? 2 : 3;
        const bit = width / columns < 200 ? 3 : 4;
        const across = (width - 5 * pitchOf(bit) + LANE_GAP - 12) / (columns - 1);
        const topOf = (row: number): number =>
          row * (HEADING_PIXELS + 5 * pitchOf(bit) + 34) + (row > 0 ? sumsPixels(bit) : 0);
        const marks = LANE_STEPS.map((step, index) => (
          <g
            key={step}
            transform={`translate(${10 + Math.round((index % columns) * across)} ${topOf(Math.floor(index / columns))})`}
          >
            <Panel step={step} following={following} bit={bit} hasRoomForSums={index < columns} />
          </g>
        ));
        return { height: topOf(6 / columns) - 14, marks };
      }}
    </RoundFigure>
  );
}
