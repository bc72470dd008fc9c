import type { MDXModule } from 'mdx/types';
import { lazy } from 'react';
import { Prose } from '../prose/index.ts';
import { paperLink } from '../routes.ts';
import Overview from './overview.mdx';
import { PaperContext } from './paper-context.ts';
import { COMPANIONS } from './papers.ts';
import './papers.css';

const LOADERS = import.meta.glob<MDXModule>(['./*.mdx', '!./overview.mdx']);

const TEXTS = Object.fromEntries(Object.keys(COMPANIONS).map((key) => [key, lazy(LOADERS[`./${key}.mdx`]!)]));

function Companion({ paper }: { readonly paper: string }): React.JSX.Element {
  const { title, authors, venue } = COMPANIONS[paper]!;
  const Text = TEXTS[paper]!;
  return (
    <PaperContext value={paper}>
      <Prose>
        <h1>{title}</h1>
        <p className="citation">
          A companion to the paper by {authors}, {venue}. We call it {paper}.
        </p>
        <Text />
      </Prose>
    </PaperContext>
  );
}

/** A paper's companion, or else the list of them. */
export default function PapersPage({ paper }: { readonly paper: string }): React.JSX.Element {
  if (Object.hasOwn(COMPANIONS, paper)) return <Companion paper={paper} />;
  return (
    <Prose>
      <h1>{paper ? 'There is no such paper here' : 'The papers'}</h1>
      <ul className="paper-list">
        {Object.entries(COMPANIONS).map(([key, { title, authors, venue, summary }]) => (
          <li key={key} className="panel">
            <a href={paperLink(key)}>{title}</a>
            <p className="citation">
              {key}: {authors}, {venue}.
            </p>
            <p>{summary}</p>
          </li>
        ))}
      </ul>
      <Overview />
    </Prose>
  );
}
