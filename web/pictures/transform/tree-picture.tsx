import { memo, useMemo } from 'react';
import { countUpTo } from '../../../library/index.ts';
import { useFormat } from '../../explorer/value-format.tsx';
import type { PictureProps } from '../figure.tsx';
import { arrows, keyed } from '../keys.ts';
import { clamp } from '../layout.ts';
import { WrongMark } from '../marks.tsx';
import { pointIn } from '../pointer.ts';
import {
  ancestorOf,
  halvesOf,
  labeller,
  Polynomial,
  PolynomialSpans,
  reachedAt,
  splitAbove,
  type Label,
  type Node,
} from './factor-labels.tsx';
import type { Split, Tree } from './factors.ts';
import { momentOf, studyAt } from './study.ts';
import { moduloOf, TransformFigure } from './transform-figure.tsx';

const TOP = 14;
const PILL_HEIGHT = 22;
const WIDEST_PILL = 170;
const RUNG_PIXELS = 36;
const PATH_GAP = 34;
const TREE_PIXELS = 216;
const TALLEST_LEVEL = 90;
/** With more leaves than this, factors are written out below the tree, and only along the current path. */
const MOST_LABELLED_LEAVES = 8;

interface Canopy {
  readonly x: (factor: Node) => number;
  readonly y: (depth: number) => number;
  readonly levelPixels: number;
}

const isSmall = ({ splits }: Tree): boolean => 2 ** splits.length <= MOST_LABELLED_LEAVES;

/** The factors on the way from the root down to this one, without the root. */
const trunkTo = (factor: Node): Node[] =>
  Array.from({ length: factor.depth }, (_, above) => ancestorOf(factor, above + 1));

function canopyOf(tree: Tree, width: number): Canopy {
  const levelPixels = isSmall(tree) ? TALLEST_LEVEL : TREE_PIXELS / tree.splits.length;
  return {
    levelPixels,
    x: ({ depth, node }) => ((node + 0.5) * width) / 2 ** depth,
    y: (depth) => TOP + depth * levelPixels,
  };
}

/** The branch that leads down to a factor. */
function branchTo({ x, y }: Canopy, factor: Node): string {
  const [from, to] = [x(ancestorOf(factor, factor.depth - 1)), x(factor)].map((each) => each.toFixed(1));
  const middle = y(factor.depth - 0.5);
  return `M${from} ${y(factor.depth - 1)}C${from} ${middle} ${to} ${middle} ${to} ${y(factor.depth)}`;
}

const forkOf = (canopy: Canopy, factor: Node): string =>
  halvesOf(factor)
    .map((half) => branchTo(canopy, half))
    .join('');

interface LevelProps {
  readonly canopy: Canopy;
  readonly depth: number;
  /** In the order in which the code reaches them. */
  readonly splits: readonly Split[];
  readonly reachedCount: number;
}

const Level = memo(function Level({ canopy, depth, splits, reachedCount }: LevelProps) {
  const forks = useMemo(() => {
    const all = splits.length > 0 ? splits : Array.from({ length: 2 ** depth }, (_, node) => ({ depth, node }));
    return all.map((factor) => forkOf(canopy, factor));
  }, [canopy, depth, splits]);
  return (
    <g data-role="constant" style={{ strokeWidth: Math.max(1.8 - depth / 6, 0.6) }}>
      <path className={splits.length > 0 ? 'pending' : 'pending unvisited'} d={forks.slice(reachedCount).join('')} />
      <path className="done" d={forks.slice(0, reachedCount).join('')} />
    </g>
  );
});

interface PillProps {
  readonly tree: Tree;
  readonly labelOf: (factor: Node) => Label;
  /** The current one. */
  readonly split: Split;
  readonly factor: Node;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly onPick: (split?: Split) => void;
}

function Pill({ tree, labelOf, split, factor, x, y, width, onPick }: PillProps): React.JSX.Element {
  const label = labelOf(factor);
  const isLit = splitAbove(tree, factor) === split || tree.splits[factor.depth]?.[factor.node] === split;
  return (
    <g
      className={`factor${isLit ? ' lit' : ''}${label.isKnown ? '' : ' awaited'}`}
      data-role="constant"
      data-factor={`${factor.depth} ${factor.node}`}
      onClick={() => onPick(splitAbove(tree, factor) ?? tree.splits[0]![0])}
    >
      <rect x={x - width / 2} y={y - PILL_HEIGHT / 2} width={width} height={PILL_HEIGHT} rx={6} />
      <text x={x} y={y} className={width < 60 ? 'tight' : undefined}>
        <PolynomialSpans {...label} />
      </text>
    </g>
  );
}

interface FactorsProps extends Omit<PillProps, 'factor' | 'x' | 'y'> {
  readonly canopy: Canopy;
}

/** Every factor of a small tree, on its node. */
function AllFactors({ canopy, width, ...shared }: FactorsProps): React.JSX.Element[] {
  return Array.from({ length: 2 ** (shared.tree.splits.length + 1) - 1 }, (_, slot) => {
    const depth = Math.floor(Math.log2(slot + 1));
    const factor = { depth, node: slot + 1 - 2 ** depth };
    const room = Math.min(width / 2 ** depth - 3, 84);
    return <Pill key={slot} {...shared} factor={factor} x={canopy.x(factor)} y={canopy.y(depth)} width={room} />;
  });
}

/** The pairs of factors along the path from the root through the current split, and on to its first leaf. */
function PathFactors({ width, ...shared }: FactorsProps): React.JSX.Element {
  const { tree, split } = shared;
  const pillWidth = Math.min(width / 2 - 18, WIDEST_PILL);
  const x = ({ depth, node }: Node): number => width / 2 + Math.sign(depth) * ((node % 2) - 0.5) * (pillWidth + 20);
  const y = (depth: number): number => TOP + TREE_PIXELS + PATH_GAP + depth * RUNG_PIXELS;
  const onPath = (depth: number): Node =>
    depth <= split.depth ? ancestorOf(split, depth) : { depth, node: split.node << (depth - split.depth) };
  const factors = [onPath(0), ...tree.splits.flatMap((_, depth) => halvesOf(onPath(depth)))];
  const link = (factor: Node): string =>
    `M${x(onPath(factor.depth - 1))} ${y(factor.depth - 1)}V${y(factor.depth - 0.5)}H${x(factor)}V${y(factor.depth)}`;
  const lit = [...trunkTo(split), ...halvesOf(split)];
  return (
    <>
      <path className="pending" d={factors.slice(1).map(link).join('')} />
      <path className="trunk" d={lit.map(link).join('')} />
      {factors.map((factor, slot) => (
        <Pill key={slot} {...shared} factor={factor} x={x(factor)} y={y(factor.depth)} width={pillWidth} />
      ))}
    </>
  );
}

interface DrawingProps extends Pick<PillProps, 'tree' | 'labelOf' | 'split' | 'width'>, Pick<PictureProps, 'onSeek'> {
  /** Where the first wrong butterfly is, if in this tree. */
  readonly wrong?: Split;
  readonly position: number;
}

function Drawing({ tree, labelOf, split, wrong, position, width, onSeek }: DrawingProps): React.JSX.Element {
  const canopy = useMemo(() => canopyOf(tree, width), [tree, width]);
  const levels = useMemo(
    () => tree.splits.map((level) => level.flatMap((each) => each ?? []).sort((a, b) => reachedAt(a) - reachedAt(b))),
    [tree],
  );
  const onPick = (picked?: Split): void => picked && onSeek(momentOf(picked.butterflies[0]!));
  const goTo = (depth: number, node: number): void => onPick(tree.splits[depth]?.[node]);
  const onClick = (event: React.MouseEvent): void => {
    const [x, y] = pointIn(event.currentTarget, event);
    const depth = clamp(Math.floor((y - TOP) / canopy.levelPixels), 0, levels.length - 1);
    goTo(depth, Math.floor((x / width) * 2 ** depth));
  };
  const keys = keyed(
    'The tree of factors. The arrow keys go to a neighbouring split.',
    arrows(
      (sign) => goTo(split.depth, split.node + sign),
      (sign) => goTo(split.depth + sign, Math.floor(split.node * 2 ** sign)),
    ),
  );
  const Factors = isSmall(tree) ? AllFactors : PathFactors;
  const lit = [...(isSmall(tree) ? [] : trunkTo(split)), ...halvesOf(split)];
  const height = canopy.y(levels.length) + (isSmall(tree) ? 0 : PATH_GAP + levels.length * RUNG_PIXELS) + PILL_HEIGHT;
  return (
    <svg className="tree" width={width} height={height} {...keys}>
      {levels.map((splits, depth) => (
        <Level key={depth} {...{ canopy, depth, splits }} reachedCount={countUpTo(splits, position, reachedAt)} />
      ))}
      <g className="current">
        <path d={lit.map((factor) => branchTo(canopy, factor)).join('')} />
        <circle cx={canopy.x(split)} cy={canopy.y(split.depth)} r={4} />
      </g>
      <rect className="target" width={width} height={canopy.y(levels.length)} onClick={onClick} />
      <Factors {...{ tree, labelOf, canopy, split, width, onPick }} />
      {wrong && <WrongMark x={canopy.x(wrong)} y={canopy.y(wrong.depth) + (isSmall(tree) ? PILL_HEIGHT : 0)} />}
    </svg>
  );
}

/** The factors that the code's own twiddles split the ring's polynomial into, with the current split lit. */
export default function TreePicture({ side: { recording, position }, onSeek }: PictureProps): React.JSX.Element {
  const { study, current } = studyAt(recording, position);
  const format = useFormat();
  const frame = { study, onSeek, title: `Factors${moduloOf(study)}` };
  const place = study.factors.get(current);
  if (!place) {
    const why = study.modulus ? 'This butterfly has no place in the tree.' : 'The butterflies name no modulus.';
    return (
      <TransformFigure {...frame} caption={why}>
        {(width) => <svg width={width} height={1} aria-hidden />}
      </TransformFigure>
    );
  }
  const { tree, split } = place;
  const labelOf = labeller(study, current, position, format);
  const faulty = study.fault && study.factors.get(study.fault.butterfly);
  const wrong = faulty?.tree === tree ? faulty.split : undefined;
  const caption = (
    <>
      {study.isInverse && !tree.joins && 'This inverse runs as a cyclic transform, so it splits too. '}
      Layer {current.layer}{' '}
      {tree.joins ? (
        'joins'
      ) : (
        <>
          splits <Polynomial {...labelOf(split)} /> into
        </>
      )}{' '}
      {halvesOf(split).map((half) => (
        <Polynomial key={half.node % 2} {...labelOf(half)} />
      ))}
      .
    </>
  );
  return (
    <TransformFigure {...frame} caption={caption}>
      {(width) => <Drawing {...{ tree, labelOf, split, wrong, position, width, onSeek }} />}
    </TransformFigure>
  );
}
