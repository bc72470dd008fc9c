import type { MDXContent } from 'mdx/types';
import { use } from 'react';
import LESSONS, { type Outline } from 'virtual:lessons';
import { PageTitle } from '../page-title.tsx';
import { Prose } from '../prose/index.ts';
import { courseLink } from '../routes.ts';
import { LessonLink } from './lesson-link.tsx';
import { LessonContext } from './predict.tsx';
import { progressIn, useProgress } from './progress.ts';

const COMPONENTS = { a: LessonLink };

const FILES = import.meta.glob<{ default: MDXContent }>('./lessons/*.mdx');
const requested = new Map<string, Promise<{ default: MDXContent }>>();

function textOf({ file }: Outline): Promise<{ default: MDXContent }> {
  if (!requested.has(file)) requested.set(file, FILES[`./lessons/${file}`]!());
  return requested.get(file)!;
}

function Ending({ lesson }: { readonly lesson: Outline }): React.JSX.Element {
  const { done, all } = progressIn(lesson, useProgress().records);
  const next = LESSONS[LESSONS.indexOf(lesson) + 1];
  return (
    <nav className="lesson-ending" aria-label="Lessons">
      <p className={done === all ? 'success' : undefined}>
        {done === all ? 'You have finished this lesson.' : `${done} of its ${all} predictions and exercises are done.`}
      </p>
      {next && (
        <a className="way-on" href={courseLink(next.id)}>
          Next: {next.title}
        </a>
      )}
      <a href={courseLink('')}>All lessons</a>
    </nav>
  );
}

export default function LessonPage({ lesson }: { readonly lesson: Outline }): React.JSX.Element {
  const { default: Text } = use(textOf(lesson));
  return (
    <LessonContext value={lesson.id}>
      <PageTitle text={lesson.title} />
      <Prose>
        <p className="lesson-place">
          <a href={courseLink('')}>The course</a> · Lesson {LESSONS.indexOf(lesson) + 1} of {LESSONS.length}
        </p>
        <Text components={COMPONENTS} />
        <Ending lesson={lesson} />
      </Prose>
    </LessonContext>
  );
}
