import { Fragment } from 'react';
import type { Figure, TableRow } from '../../../library/index.ts';
import type { Grid } from './grid.ts';
import { linkOf, type Rows } from './use-rows.ts';
import { amountOf, conditionsOf, differenceIn } from './wording.ts';

export const notesOn = (figure: Figure): string[] => figure.note.split('; ').filter(Boolean);

interface CellsProps {
  readonly figure: Figure;
  readonly row?: TableRow;
  /** The table's footnotes. */
  readonly notes: readonly string[];
}

function Marks({
  texts,
  notes,
}: {
  readonly texts: readonly string[];
  readonly notes: readonly string[];
}): React.ReactNode {
  return texts.length > 0 && <sup>{texts.map((text) => notes.indexOf(text) + 1).join()}</sup>;
}

/** Our figure, leading to its run if it has one. */
export function Ours({ row }: { readonly row: TableRow }): React.JSX.Element {
  if (row.measured === null) return <span title={row.reason!}>none</span>;
  const [link, amount] = [linkOf(row), amountOf(row.measured, row)];
  if (!link) return <b title={row.method}>{amount}</b>;
  return (
    <a className="measured" href={link} title={[`${row.id} on the ${conditionsOf(row)}`, row.method].join('\n').trim()}>
      {amount}
    </a>
  );
}

function Cells({ figure, row, notes }: CellsProps): React.JSX.Element {
  return (
    <>
      <td className="as-published" title={figure.note || undefined}>
        {amountOf(figure.published, figure)}
        <Marks texts={notesOn(figure)} notes={notes} />
      </td>
      <td className="ours">
        {row ? <Ours row={row} /> : '…'}
        <Marks texts={row?.method ? [row.method] : []} notes={notes} />
      </td>
      <td className="difference">{row && row.measured !== null && differenceIn(row)}</td>
    </>
  );
}

function Head({ columns }: Pick<Grid, 'columns'>): React.JSX.Element {
  return (
    <thead>
      {columns.length > 1 && (
        <tr>
          <td />
          {columns.map((name) => (
            <th key={name} colSpan={3} className="group">
              {name}
            </th>
          ))}
        </tr>
      )}
      <tr>
        <td />
        {columns.map((name) => (
          <Fragment key={name}>
            <th className="as-published">Published</th>
            <th>Ours</th>
            <th>Difference</th>
          </Fragment>
        ))}
      </tr>
    </thead>
  );
}

export function Figures({
  grid,
  rows,
  notes,
}: { readonly grid: Grid; readonly rows: Rows } & Pick<CellsProps, 'notes'>): React.JSX.Element {
  return (
    <table>
      <Head columns={grid.columns} />
      <tbody>
        {grid.rows.map(({ name, cells }, index) => (
          <tr key={index} data-opens={(name.length > 1 && name[0] !== grid.rows[index - 1]?.name[0]) || undefined}>
            <th scope="row">{name.join(', ')}</th>
            {cells.map((figure, column) =>
              figure ? (
                <Cells key={column} figure={figure} row={rows.get(figure)} notes={notes} />
              ) : (
                <td key={column} colSpan={3} className="gap" />
              ),
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
