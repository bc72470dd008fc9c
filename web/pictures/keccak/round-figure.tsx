// What the Keccak pictures share: the current round, one word that is followed through it, and a strip of all rounds.

import { memo, useState, type ReactNode } from 'react';
import { reference } from '../../../library/index.ts';
import { useFormat } from '../../explorer/value-format.tsx';
import { Figure, type PictureProps } from '../figure.tsx';
import { arrows, keyed, type KeyActions } from '../keys.ts';
import { WrongMark } from '../marks.tsx';
import { firstMistake, LANE_STEPS, latestWord, roundAt, routeOf, slotOf } from './rounds.ts';
import type { LaneStep, Mistake, Round, Word } from './rounds.ts';
import { describeMistake } from './wording.ts';
import './keccak.css';

const STRIP_PIXELS = 36;
const STRIP_LABEL_PIXELS = 68;

export interface Following {
  readonly round: Round;
  readonly position: number;
  /** The word that was picked, or else the latest. A round that names none has none. */
  readonly word?: Word;
  /** The first in this permutation, once the run has reached it. */
  readonly mistake?: Mistake;
  /** Goes to the moment when a word is computed. */
  readonly pick: (word: Word | undefined) => void;
  readonly onSeek: PictureProps['onSeek'];
}

export function useFollowing({ side: { recording, position }, onSeek }: PictureProps): Following {
  const round = roundAt(recording.trace, position);
  const mistake = firstMistake(round.permutation);
  // Several words may become known at one moment, so the position alone cannot say which was picked.
  const [picked, setPicked] = useState<Word>();
  const isPicked = picked?.position === position && round.words.includes(picked);
  return {
    round,
    position,
    word: isPicked ? picked : latestWord(round, position),
    mistake: mistake && mistake.word.position <= position ? mistake : undefined,
    pick: (word) => {
      setPicked(word);
      if (word) onSeek(word.position);
    },
    onSeek,
  };
}

/** Along the followed word's route, through its step, or to another round. */
function wordKeys({ round, word, pick }: Following): KeyActions {
  if (!word) return {};
  const [{ after, permutation }, slot] = [round, slotOf(word)];
  const alongRoute = (sign: number): void => {
    const step = LANE_STEPS[Math.max(LANE_STEPS.indexOf(word.step as LaneStep), 0) + sign];
    pick((step && after[step][slotOf(routeOf(word)[step])]) ?? word);
  };
  const toRound = (sign: number): void =>
    pick(permutation[permutation.indexOf(round) + sign]?.after[word.step][slot] ?? word);
  return {
    ...arrows(alongRoute, (sign) => pick(after[word.step][slot + sign] ?? word)),
    PageUp: () => toRound(-1),
    PageDown: () => toRound(1),
  };
}

interface StripProps extends Pick<Following, 'round' | 'onSeek'> {
  readonly wrong?: Round;
  readonly width: number;
}

const RoundStrip = memo(function RoundStrip({ round, wrong, width, onSeek }: StripProps) {
  const pitch = (width - STRIP_LABEL_PIXELS) / Math.max(round.permutation.length, reference.keccak.ROUNDS);
  return (
    <g className="rounds">
      <text className="heading" y={8}>{`Round ${round.index}`}</text>
      {round.permutation.map((each, place) => (
        <g
          key={place}
          data-round={each.index}
          data-when={Math.sign(each.start - round.start)}
          transform={`translate(${STRIP_LABEL_PIXELS + place * pitch} 0)`}
          onClick={() => onSeek(each.end)}
        >
          <title>{`To the end of round ${each.index}`}</title>
          <rect className="target" width={pitch} y={-4} height={24} />
          <rect
            className="tick"
            x={2}
            width={pitch - 2}
            y={each === round ? 2 : 5}
            height={each === round ? 12 : 6}
            rx={2}
          />
          {each === wrong && <WrongMark x={pitch / 2 + 1} y={8} />}
        </g>
      ))}
    </g>
  );
});

interface RoundFigureProps {
  readonly title: string;
  readonly caption: string;
  readonly following: Following;
  /** In place of the keys that follow a word. */
  readonly keys?: { readonly help: string; readonly actions: KeyActions };
  readonly children: (width: number) => { readonly height: number; readonly marks: ReactNode };
}

const WORD_KEYS = 'Left and right arrows follow a word, up and down choose another, and the page keys change round.';

export function RoundFigure({ title, caption, following, keys, children }: RoundFigureProps): React.JSX.Element {
  const { round, mistake, onSeek } = following;
  const format = useFormat();
  const { help, actions } = keys ?? { help: WORD_KEYS, actions: wordKeys(following) };
  const verdict = mistake && <span className="problem">{describeMistake(mistake, format)}</span>;
  return (
    <Figure
      title={title}
      caption={
        <>
          {caption} {verdict}
        </>
      }
    >
      {(width) => {
        const { height, marks } = children(width);
        return (
          <svg className="keccak" width={width} height={STRIP_PIXELS + height} {...keyed(`${title}. ${help}`, actions)}>
            <RoundStrip round={round} wrong={mistake?.round} width={width} onSeek={onSeek} />
            <g transform={`translate(0 ${STRIP_PIXELS})`}>{marks}</g>
          </svg>
        );
      }}
    </Figure>
  );
}

/** The index in the `data-slot` nearest to a click. Marks by the hundred share one handler, and so can be memoised. */
export function slotAt({ target }: React.MouseEvent): number {
  return Number((target as Element).closest('[data-slot]')?.getAttribute('data-slot') ?? -1);
}
