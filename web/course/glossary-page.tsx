import { Fragment } from 'react';
import { Prose } from '../prose/index.ts';
import { courseLink } from '../routes.ts';
import { GLOSSARY } from './glossary.ts';

export const GLOSSARY_ID = 'glossary';

const TERM_SCHEME = 'term:';

/** As a page of prose names its sections. */
const idOf = (term: string): string => term.toLowerCase().replaceAll(' ', '-');

const DEFINITIONS = new Map(
  Object.values(GLOSSARY).flatMap((terms) => Object.entries(terms).map(([term, text]) => [idOf(term), text])),
);

/** A link in a lesson. `[cycles](term:cycle)` leads to the glossary, and shows the definition when pointed at. */
export function LessonLink({ href = '', children }: React.ComponentProps<'a'>): React.JSX.Element {
  if (!href.startsWith(TERM_SCHEME)) return <a href={href}>{children}</a>;
  const section = href.slice(TERM_SCHEME.length);
  if (!DEFINITIONS.has(section)) return <span className="problem">The glossary has no “{section}”.</span>;
  return (
    <a className="glossary-term" href={courseLink(GLOSSARY_ID, { section })} title={DEFINITIONS.get(section)}>
      {children}
    </a>
  );
}

export function GlossaryPage(): React.JSX.Element {
  return (
    <Prose>
      <p className="lesson-place">
        <a href={courseLink('')}>The course</a>
      </p>
      <h1>Glossary</h1>
      {Object.entries(GLOSSARY).map(([topic, terms]) => (
        <Fragment key={topic}>
          <h2>{topic}</h2>
          {Object.entries(terms).map(([term, definition]) => (
            <Fragment key={term}>
              <h3>{term}</h3>
              <p>{definition}</p>
            </Fragment>
          ))}
        </Fragment>
      ))}
    </Prose>
  );
}
