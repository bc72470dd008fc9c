// The frame of every table on a companion's page.

import type { ComponentProps, ReactNode } from 'react';

interface SheetProps extends Omit<ComponentProps<'div'>, 'title'> {
  readonly name: string;
  readonly title: string;
  /** They stand beside the title. */
  readonly tools?: ReactNode;
}

export function Sheet({ name, title, tools, children, ...frame }: SheetProps): React.JSX.Element {
  return (
    <div className="wide panel sheet" role="group" aria-label={name} {...frame}>
      <div className="sheet-head">
        <p>
          <strong>{name}.</strong> {title}.
        </p>
        {tools}
      </div>
      {children}
    </div>
  );
}

export interface PlainTableProps {
  readonly headings: readonly string[];
  /** Each begins with its name. */
  readonly rows: readonly (readonly ReactNode[])[];
}

export function PlainTable({ headings, rows }: PlainTableProps): React.JSX.Element {
  return (
    <div className="sheet-body" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <td />
            {headings.map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...cells], row) => (
            <tr key={row}>
              <th scope="row">{name}</th>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
