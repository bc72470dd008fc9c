import { memo } from 'react';
import { useFormat } from '../../explorer/value-format.tsx';
import type { PictureProps } from '../figure.tsx';
import { WrongMark } from '../marks.tsx';
import { RoundFigure, slotAt, useFollowing, type Following } from './round-figure.tsx';
import { knownAt, offsetOf, PLACES, routeOf, slotOf, turnOf, type Place, type Word } from './rounds.ts';
import { HALVES, laneName, WORD } from './wording.ts';

const BIT_PIXELS = 18;
/** Odd bits stand lower than even ones. */
const STAGGER = 5;
const WORD_GAP = 24;
const [LANE_Y, WORDS_Y, ROTATED_Y, RESULT_Y, TABLE_Y] = [24, 112, 256, 338, 412];
const [CELL_WIDTH, CELL_HEIGHT] = [38, 25];

/** A word keeps the colour of the half in which it started. */
const ROLES = ['operand', 'product'];
const BITS = [...Array(32).keys()];

/** The left edge of a bit. Bit 0 is on the right, as in writing. */
type Scale = (half: number, bit: number) => number;

interface Scales {
  readonly inLane: Scale;
  readonly inWord: Scale;
  readonly size: number;
}

function scalesFor(width: number): Scales {
  const size = (width - WORD_GAP) / 64;
  return {
    size,
    inLane: (half, bit) => WORD_GAP / 2 + (63 - 2 * bit - half) * size,
    inWord: (half, bit) => half * (32 * size + WORD_GAP) + (31 - bit) * size,
  };
}

interface BitsProps {
  readonly value?: number;
  readonly half: number;
  readonly width: number;
  readonly isAfterRho: boolean;
}

/** One word, and the threads that lead from its bits to their places in the lane. */
const Bits = memo(function Bits({ value, half, width, isAfterRho }: BitsProps) {
  const { inLane, inWord, size } = scalesFor(width);
  const [wordY, laneY] = isAfterRho ? [ROTATED_Y, RESULT_Y + half * STAGGER] : [WORDS_Y, LANE_Y + half * STAGGER];
  const box = (x: number, y: number): string => `M${x + 0.5} ${y}h${size - 1}v${BIT_PIXELS}h${1 - size}z`;
  const boxes = (bits: number[]): string =>
    bits.map((bit) => box(inWord(half, bit), wordY) + box(inLane(half, bit), laneY)).join('');
  const [from, to] = isAfterRho ? [wordY + BIT_PIXELS, laneY] : [wordY, laneY + BIT_PIXELS];
  const thread = (bit: number): string =>
    `M${inWord(half, bit) + size / 2} ${from}L${inLane(half, bit) + size / 2} ${to}`;
  return (
    <g className="bits" data-value={value}>
      <path className="threads" d={BITS.map(thread).join('')} />
      <path className="clear" d={boxes(BITS)} />
      <path className="set" d={boxes(BITS.filter((bit) => ((value ?? 0) >>> bit) & 1))} />
    </g>
  );
});

/** The bits that move left, and those that fall off the left end and come back on the right. */
const Ribbons = memo(function Ribbons({ offset, half, width }: { offset: number; half: number; width: number }) {
  const { inWord } = scalesFor(width);
  const [turn, to] = [turnOf(offset, half), half ^ (offset & 1)];
  const [top, bottom] = [WORDS_Y + BIT_PIXELS + 22, ROTATED_Y - 22];
  const middle = (top + bottom) / 2;
  const ribbon = (fromBit: number, toBit: number, bits: number): string => {
    const [a, b] = [inWord(half, fromBit - 1), inWord(half, fromBit + bits - 1)];
    const [c, d] = [inWord(to, toBit - 1), inWord(to, toBit + bits - 1)];
    return `M${a} ${top}C${a} ${middle} ${c} ${middle} ${c} ${bottom}H${d}C${d} ${middle} ${b} ${middle} ${b} ${top}z`;
  };
  return (
    <>
      <path className="ribbon" d={ribbon(0, turn, 32 - turn)} />
      {turn > 0 && <path className="ribbon wrapping" d={ribbon(32 - turn, 0, turn)} />}
    </>
  );
});

const Offsets = memo(function Offsets({ lane }: { lane: number }) {
  return PLACES.filter(({ half }) => half === 0).map((place, index) => (
    <g
      key={index}
      className="offset"
      data-slot={slotOf(place)}
      data-chosen={index === lane}
      transform={`translate(${place.x * CELL_WIDTH} ${place.y * CELL_HEIGHT})`}
    >
      <rect width={CELL_WIDTH - 3} height={CELL_HEIGHT - 3} rx={3} />
      <text x={CELL_WIDTH / 2 - 1.5} y={CELL_HEIGHT / 2 - 1.5}>
        {offsetOf(place)}
      </text>
    </g>
  ));
});

/** What rho takes is the lane after theta. Until either half of that is known, the round's input stands there. */
function stepBefore({ round, position }: Following, lane: Place): 'theta' | 'load' {
  return [0, 1].some((half) => knownAt(round.after.theta[slotOf({ ...lane, half })], position)) ? 'theta' : 'load';
}

function Half({ following, place, width }: { following: Following; place: Place; width: number }) {
  const { round, position, mistake, pick } = following;
  const format = useFormat();
  const { inWord } = scalesFor(width);
  const [offset, { rho }] = [offsetOf(place), routeOf({ ...place, step: 'load' })];
  const before = round.after[stepBefore(following, place)][slotOf(place)];
  const side = (word: Word | undefined, half: number, isAfterRho: boolean, label: string): React.JSX.Element => {
    const known = knownAt(word, position);
    const y = isAfterRho ? ROTATED_Y - 11 : WORDS_Y + BIT_PIXELS + 11;
    return (
      <g data-step={word?.step} data-slot={word && slotOf(word)} onClick={() => pick(word)}>
        <Bits value={known?.value} half={half} width={width} isAfterRho={isAfterRho} />
        <text className="note" x={inWord(half, 31)} y={y}>
          {label}
        </text>
        <text className="number" x={inWord(half, -1)} y={y}>
          {known && format(known.value, WORD)}
        </text>
        {word && word === mistake?.word && (
          <WrongMark x={inWord(half, 15)} y={(isAfterRho ? ROTATED_Y : WORDS_Y) + BIT_PIXELS / 2} />
        )}
      </g>
    );
  };
  return (
    <g data-role={ROLES[place.half]}>
      <Ribbons offset={offset} half={place.half} width={width} />
      {side(before, place.half, false, `${HALVES[place.half]} bits`)}
      {side(round.after.rho[slotOf(rho)], rho.half, true, `rotated by ${turnOf(offset, place.half)}`)}
    </g>
  );
}

function describe(lane: Place): string {
  const offset = offsetOf(lane);
  const idea = 'A 64-bit lane is kept as a word of its even bits and a word of its odd bits.';
  if (offset === 0) return `${idea} Lane ${laneName(lane)} is the only one that ρ does not rotate.`;
  const how =
    offset % 2 === 0
      ? `rotate each word by ${offset / 2}`
      : `rotate the words by ${turnOf(offset, 0)} and ${turnOf(offset, 1)} and exchange their names`;
  return `${idea} To rotate lane ${laneName(lane)} by ${offset}, ${how}. The two words never mix.`;
}

/** One lane through rho: how a 64-bit rotation becomes two of 32 bits. */
export default function InterleavingPicture(props: PictureProps): React.JSX.Element {
  const following = useFollowing(props);
  const { round, word, pick } = following;
  const lane = word ? routeOf(word).load : PLACES[0]!;
  const pickLater = (slot: number): void => {
    const [even, odd] = [round.after.rho[slot], round.after.rho[slot + 1]];
    if (even && odd) pick(even.position > odd.position ? even : odd);
  };
  const when = stepBefore(following, lane) === 'theta' ? 'after θ' : 'at the start of the round';
  return (
    <RoundFigure title="Bit interleaving" caption={describe(lane)} following={following}>
      {(width) => ({
        height: TABLE_Y + 5 * CELL_HEIGHT,
        marks: (
          <>
            <text className="heading centred" x={width / 2} y={8}>{`Lane ${laneName(lane)} ${when}`}</text>
            {[0, 1].map((half) => (
              <Half key={half} following={following} place={{ ...lane, half }} width={width} />
            ))}
            <text
              className="heading centred"
              x={width / 2}
              y={RESULT_Y + 39}
            >{`After ρ: the lane rotated left by ${offsetOf(lane)}`}</text>
            <text className="note centred" x={width / 2} y={TABLE_Y - 12}>
              ρ’s offset for each lane
            </text>
            <g
              transform={`translate(${(width - 5 * CELL_WIDTH + 3) / 2} ${TABLE_Y})`}
              onClick={(event) => pickLater(slotAt(event))}
            >
              <Offsets lane={lane.x + 5 * lane.y} />
            </g>
          </>
        ),
      })}
    </RoundFigure>
  );
}
