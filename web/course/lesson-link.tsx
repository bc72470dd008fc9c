import { useId } from 'react';
import { courseLink } from '../routes.ts';
import { GLOSSARY_ID } from './glossary-page.tsx';
import { GLOSSARY } from './glossary.ts';

const TERM_SCHEME = 'term:';

/** By the names that a page of prose gives their sections. */
const TERMS = new Map(
  Object.values(GLOSSARY)
    .flatMap((terms) => Object.entries(terms))
    .map(([term, definition]) => [term.toLowerCase().replaceAll(' ', '-'), { term, definition }]),
);

/** A link in a lesson. `[cycles](term:cycle)` shows a definition, without taking the reader from their place. */
export function LessonLink({ href = '', children }: React.ComponentProps<'a'>): React.JSX.Element {
  const id = useId();
  if (!href.startsWith(TERM_SCHEME)) return <a href={href}>{children}</a>;
  const section = href.slice(TERM_SCHEME.length);
  const entry = TERMS.get(section);
  if (!entry) return <span className="problem">The glossary has no “{section}”.</span>;
  return (
    <>
      <button className="glossary-term" popoverTarget={id} title={entry.definition}>
        {children}
      </button>
      <span className="definition" id={id} popover="auto" role="note">
        <strong>{entry.term}.</strong> {entry.definition} <a href={courseLink(GLOSSARY_ID, { section })}>Glossary</a>
      </span>
    </>
  );
}
