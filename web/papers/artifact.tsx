import { use } from 'react';
import { PaperContext } from './paper-context.ts';
import { COMPANIONS } from './papers.ts';

/** A link to the authors' own code. */
export function Artifact({ children }: { readonly children: React.ReactNode }): React.JSX.Element {
  return (
    <a href={COMPANIONS[use(PaperContext)]!.artifact} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}
