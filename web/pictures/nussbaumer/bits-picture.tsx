import { useMemo } from 'react';
import { useFormat } from '../../explorer/value-format.tsx';
import { Figure, SeekTarget, type PictureProps } from '../figure.tsx';
import { isUnfolding, piecesOf, wordOf, type Piece, type Word } from './pieces.ts';
import { usePieces } from './use-pieces.ts';
import './nussbaumer.css';

const WORD_BITS = 32;
const LINE_PITCH = 40;
const CELL_PIXELS = 18;

interface Line {
  readonly label: string;
  /** The low bits that a factor of 2^surplus has made zero. */
  readonly surplus: number;
  /** The high bits that are only copies of the sign. */
  readonly copied?: number;
  readonly position: number;
  readonly name?: string;
  readonly word?: Word;
}

/** How the surplus grows: by what Toom-4 could not divide out, and by one bit in each inverse layer. */
function budgetOf(all: readonly Piece[], unfold: Piece): Line[] {
  const layerEnds = new Map<number, number>();
  for (const { map, keys, end } of all) if (map === unfold.map && keys.inverse) layerEnds.set(keys.layer!, end);
  const before = unfold.keys.surplus_bits! - layerEnds.size;
  const start = all.find(({ map }) => map === unfold.map)!.start;
  return [
    {
      label: before > 0 ? `Toom-4 could not divide by ${2 ** before}` : 'The products of the rows',
      surplus: before,
      position: start,
    },
    ...Array.from(layerEnds, ([layer, position], done) => ({
      label: `Inverse layer ${layer} doubles`,
      surplus: before + done + 1,
      position,
    })),
  ];
}

interface BitLineProps extends Pick<PictureProps, 'onSeek'> {
  readonly line: Line;
  readonly y: number;
  readonly isReached: boolean;
  readonly width: number;
}

function BitLine({ line, y, isReached, width, onSeek }: BitLineProps): React.JSX.Element {
  const { label, surplus, copied = 0, name, word, position } = line;
  const [cell, useful] = [width / WORD_BITS, WORD_BITS - surplus - copied];
  const written = [...Array(word ? Number(isReached) * WORD_BITS : surplus).keys()].reverse();
  return (
    <SeekTarget
      className={isReached ? 'bit-line' : 'bit-line to-come'}
      data-role={name === 'result' ? 'result' : 'product'}
      data-word={name}
      transform={`translate(0 ${y})`}
      label={label}
      onSeek={() => onSeek(position)}
    >
      <text y={6}>{label}</text>
      <text className="note end" x={width} y={6}>
        {useful} bits count
      </text>
      <rect className="spent" y={15} width={width} height={CELL_PIXELS} rx={3} />
      <rect className="useful" x={copied * cell} y={15} width={useful * cell} height={CELL_PIXELS} rx={3} />
      {written.map((bit) => (
        <text key={bit} className="bit" x={width - (bit + 0.5) * cell} y={15 + CELL_PIXELS / 2}>
          {word ? (word.value >>> bit) & 1 : 0}
        </text>
      ))}
    </SeekTarget>
  );
}

/** Words wrap modulo 2^32, where nothing can be halved. Each factor of two therefore costs a bit at the top. */
export default function BitsPicture({ side, onSeek }: PictureProps): React.JSX.Element {
  const format = useFormat();
  const { recording, position } = side;
  const { current, pieces } = usePieces(side, isUnfolding);
  const budget = useMemo(() => budgetOf(piecesOf(recording.trace), pieces[0]!), [recording, pieces]);
  const surplus = current.keys.surplus_bits!;
  const live = (label: string, name: string, shape: Pick<Line, 'surplus' | 'copied'>): Line => {
    const word = wordOf(current, name);
    return {
      ...shape,
      label: `${label}: ${word.position <= position ? format(word.value) : '…'}`,
      position: word.position,
      name,
      word,
    };
  };
  const lines = [
    ...budget,
    live('This coefficient', 'scaled_result', { surplus }),
    live(`Shifted right by ${surplus}`, 'result', { surplus: 0, copied: surplus }),
  ];
  const caption = `A word cannot be halved modulo 2³², so each factor of two waits for one last shift. ${surplus} bits are spent, which leaves k = ${WORD_BITS - surplus}.`;

  return (
    <Figure title="The bit budget" caption={<span className="steady">{caption}</span>}>
      {(width) => (
        <svg
          className="nussbaumer"
          width={width}
          height={lines.length * LINE_PITCH + 14}
          role="group"
          aria-label="The useful bits of a word, stage by stage"
        >
          {lines.map((line, index) => (
            <BitLine
              key={index}
              {...{ line, width, onSeek }}
              y={index * LINE_PITCH + (line.word ? 14 : 0)}
              isReached={line.position <= position}
            />
          ))}
        </svg>
      )}
    </Figure>
  );
}
