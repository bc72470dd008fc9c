import { Fragment } from 'react';
import { PageTitle } from '../page-title.tsx';
import { Prose } from '../prose/index.ts';
import { courseLink } from '../routes.ts';
import { GLOSSARY } from './glossary.ts';

export const GLOSSARY_ID = 'glossary';

export function GlossaryPage(): React.JSX.Element {
  return (
    <Prose>
      <PageTitle text="Glossary" />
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
