import { useMemo } from 'react';
import { currentOf, describeQuantity, hex } from '../../../library/index.ts';
import { countOf } from '../../numbers.tsx';
import type { Side } from '../../runner/runner.ts';
import { SeekTarget, type PictureProps } from '../figure.tsx';
import { clamp } from '../layout.ts';
import { useRovingFocus, type RovingFocus } from '../use-roving-focus.ts';
import { gridsOf, type ByteProduct, type Factor, type Grid } from './byte-products.ts';
import { sitesOf } from './methods.ts';
import { MultiplicationFigure, stateOf, useMultiplication } from './multiplication-figure.tsx';
import { firstWrong, termsIn } from './terms.ts';

const CELL = { width: 42, height: 28, gap: 3 };
const SIDE_PIXELS = 30;
const TITLE_PIXELS = 22;
const GRID_GAP = 18;
/** Few cells are drawn larger. */
const LARGEST_SCALE = 1.6;

const labelOf = ({ name }: Factor): string => describeQuantity(name).short ?? describeQuantity(name).label;
const digitsOf = (value: number | undefined, count: number): string =>
  value === undefined ? '?' : hex(value & (16 ** count - 1), count).slice(2);

interface PlacedGrid {
  readonly grid: Grid;
  readonly x: number;
  readonly y: number;
  readonly cellWidth: number;
  readonly bottom: number;
}

/** As many side by side as fit. */
function placeGrids(grids: readonly Grid[], width: number): PlacedGrid[] {
  const columns = Math.max(...grids.map(({ across }) => across.bytes.length));
  const rows = Math.max(...grids.map(({ down }) => down.bytes.length));
  const fitting = Math.floor((width + GRID_GAP) / (SIDE_PIXELS + columns * CELL.width + GRID_GAP));
  const perRow = clamp(fitting, 1, grids.length);
  const pitch = (width + GRID_GAP) / perRow;
  const cellWidth = Math.min((pitch - GRID_GAP - SIDE_PIXELS) / columns, LARGEST_SCALE * CELL.width);
  const margin = (pitch - GRID_GAP - SIDE_PIXELS - columns * cellWidth) / 2;
  const height = TITLE_PIXELS + (rows + 1) * CELL.height;
  return grids.map((grid, index) => {
    const y = Math.floor(index / perRow) * (height + GRID_GAP);
    return { grid, x: (index % perRow) * pitch + margin, y, cellWidth, bottom: y + height };
  });
}

function Cell({
  x,
  y,
  width,
  children,
}: {
  x: number;
  y: number;
  width: number;
  children?: string;
}): React.JSX.Element {
  return (
    <>
      <rect x={x} y={y} width={width - CELL.gap} height={CELL.height - CELL.gap} rx={4} />
      <text className="digits" x={x + (width - CELL.gap) / 2} y={y + (CELL.height - CELL.gap) / 2}>
        {children}
      </text>
    </>
  );
}

interface GridProps extends PlacedGrid {
  readonly position: number;
  readonly current?: ByteProduct;
  readonly isWrong: boolean;
  readonly targetProps: RovingFocus<ByteProduct>['targetProps'];
  readonly onSeek: (position: number) => void;
}

/** As in long multiplication, the lowest bytes are at the right and at the top. */
function ByteGrid({
  grid,
  x,
  y,
  cellWidth,
  position,
  current,
  isWrong,
  targetProps,
  onSeek,
}: GridProps): React.JSX.Element {
  const { across, down, products } = grid;
  const columnX = (column: number): number => (across.bytes.length - 1 - column) * cellWidth;
  const rowY = (row: number): number => TITLE_PIXELS + (row + 1) * CELL.height;
  const headers = (factor: Factor, place: (index: number) => Parameters<typeof Cell>[0]): React.JSX.Element[] =>
    factor.bytes.map((byte, index) => (
      <g key={index} className="tile known" data-role={describeQuantity(factor.name).role}>
        <Cell {...place(index)}>{factor.position <= position ? digitsOf(byte, 2) : '··'}</Cell>
      </g>
    ));
  const skipped = down.bytes.flatMap((_, row) =>
    across.bytes.flatMap((_, column) =>
      products.some((each) => each.row === row && each.column === column)
        ? []
        : `M${columnX(column) + cellWidth / 2 - 5} ${rowY(row) + 12.5}h7`,
    ),
  );
  return (
    <g className="byte-grid" transform={`translate(${x} ${y})`}>
      <text className="grid-title" y={8}>
        {`${isWrong ? '✗ ' : ''}${labelOf(across)} × ${labelOf(down)}`}
        <tspan className="purpose" dx={8}>{`${products.length} of ${across.bytes.length * down.bytes.length}`}</tspan>
      </text>
      {headers(across, (column) => ({ x: columnX(column), y: rowY(-1) - 2, width: cellWidth }))}
      {headers(down, (row) => ({ x: columnX(-1) + 2, y: rowY(row), width: SIDE_PIXELS }))}
      <path className="rule" d={skipped.join('')} />
      {products.map((product, index) => {
        const isKnown = product.position <= position;
        return (
          <SeekTarget
            key={index}
            className={`tile subject ${stateOf(isKnown, isWrong)}`}
            data-role="product"
            aria-current={product === current ? 'step' : undefined}
            label={`Byte ${product.column} of ${labelOf(across)} times byte ${product.row} of ${labelOf(down)}`}
            onSeek={() => onSeek(product.position)}
            {...targetProps(product)}
          >
            <Cell x={columnX(product.column)} y={rowY(product.row)} width={cellWidth}>
              {isKnown ? digitsOf(product.value, 4) : ''}
            </Cell>
          </SeekTarget>
        );
      })}
    </g>
  );
}

/** A plain product has no formula, so its verdict is that of the whole run. */
function problemOf({ recording: { ending }, position }: Side, end: number): string | undefined {
  return position >= end && 'verdict' in ending ? ending.verdict.problem : undefined;
}

/** The byte products of a multiplication on AVR, filled in as the code runs them. */
export default function BytesPicture({ side, onSeek }: PictureProps): React.JSX.Element {
  const { recording, position } = side;
  const site = currentOf(sitesOf(recording), position)!;
  const grids = useMemo(() => gridsOf(recording, site), [recording, site]);
  const products = grids.flatMap((grid) => grid.products).sort((a, b) => a.position - b.position);
  const done = products.filter((product) => product.position <= position);
  const { groupProps, targetProps } = useRovingFocus(products);

  const multiplication = useMultiplication(side);
  const wrong = multiplication && firstWrong(termsIn(multiplication.equations), position);
  const problem = multiplication ? undefined : problemOf(side, site.end.position);
  // The fault lies with the products that led up to the first wrong term.
  const suspect = problem
    ? products.at(-1)
    : products.findLast((product) => wrong && product.position <= wrong.position);
  const current = position <= site.end.position ? done.at(-1) : undefined;
  const caption = `${done.length} of ${countOf(products.length, 'product')} done, in hexadecimal. A dash is one that the code skips: it lies too high or too low to matter, or has a fixed factor 0 or 1.`;
  return (
    <MultiplicationFigure
      side={side}
      title="Products of bytes"
      caption={problem ?? caption}
      wrong={wrong}
      height={(width) => placeGrids(grids, width).at(-1)?.bottom ?? 0}
    >
      {(width) => (
        <g {...groupProps}>
          {placeGrids(grids, width).map((placed, index) => (
            <ByteGrid
              key={index}
              {...placed}
              position={position}
              current={current}
              isWrong={placed.grid.products.some((product) => product === suspect)}
              targetProps={targetProps}
              onSeek={onSeek}
            />
          ))}
        </g>
      )}
    </MultiplicationFigure>
  );
}
