import { lazy, use, useEffect, useState } from 'react';
import LESSONS, { type Outline } from 'virtual:lessons';
import { keepOffline } from '../offline.ts';
import { PageTitle } from '../page-title.tsx';
import { courseLink } from '../routes.ts';
import { useLeaveGuard } from '../use-leave-guard.ts';
import { GLOSSARY_ID, GlossaryPage } from './glossary-page.tsx';
import { HandIn } from './hand-in.tsx';
import { progressIn, progressLoaded, useProgress } from './progress.ts';
import './course.css';

const LessonPage = lazy(() => import('./lesson-page.tsx'));

function LessonCard({ lesson }: { readonly lesson: Outline }): React.JSX.Element {
  const { done, all } = progressIn(lesson, useProgress().records);
  return (
    <li className="panel">
      <h2>
        <a href={courseLink(lesson.id)}>{lesson.title}</a>
      </h2>
      <p>{lesson.question}</p>
      <p className={done === all ? 'success' : undefined}>
        <progress value={done} max={all} aria-label={`Progress in ${lesson.title}`} />
        {done === all ? 'Finished' : `${done} of ${all} done`}
      </p>
    </li>
  );
}

/** Leads to the first lesson that is not finished. */
function WayIn(): React.ReactNode {
  const { records } = useProgress();
  const progress = LESSONS.map((lesson) => progressIn(lesson, records));
  const next = progress.findIndex(({ done, all }) => done < all);
  if (next < 0) return <p className="success">You have finished the course.</p>;
  return (
    <p>
      <a className="way-on" href={courseLink(LESSONS[next]!.id)}>
        {progress.some(({ done }) => done > 0) ? 'Go on with' : 'Start with'} lesson {next + 1}
      </a>
    </p>
  );
}

function OfflineNote(): React.JSX.Element {
  const [isKept, setIsKept] = useState(false);
  useEffect(() => void keepOffline().then(setIsKept), []);
  return <p>{isKept && 'This browser has a copy of the whole site, so it also works without a network.'}</p>;
}

function Syllabus(): React.JSX.Element {
  useEffect(() => void scrollTo(0, 0), []);
  return (
    <div className="syllabus">
      <PageTitle text="Course" />
      <h1>From one multiplication to a whole signature</h1>
      <p>
        Lessons of 20 to 30 minutes on how post-quantum cryptography is made fast on small chips. You need to know how
        to program, and what “modulo” means. You need no assembly and no lattices. Every figure is real code running in
        your browser, and there is a <a href={courseLink(GLOSSARY_ID)}>glossary</a>.
      </p>
      <WayIn />
      <ol>
        {LESSONS.map((lesson) => (
          <LessonCard key={lesson.id} lesson={lesson} />
        ))}
      </ol>
      <h2>Your answers</h2>
      <p>They stay in this browser. Export them to hand them in, or to go on somewhere else.</p>
      <HandIn />
      <OfflineNote />
    </div>
  );
}

function Part({ id }: { readonly id: string }): React.JSX.Element {
  const lesson = LESSONS.find((each) => each.id === id);
  if (lesson) return <LessonPage lesson={lesson} />;
  if (id === GLOSSARY_ID) return <GlossaryPage />;
  if (id === '') return <Syllabus />;
  return (
    <div className="lead">
      <h1>The course has no lesson “{id}”.</h1>
      <a href={courseLink('')}>See its lessons</a>
    </div>
  );
}

/** An empty id stands for the list of lessons. */
export default function CoursePage({ id }: { readonly id: string }): React.JSX.Element {
  use(progressLoaded);
  const { isVolatile } = useProgress();
  useLeaveGuard(isVolatile);
  return (
    <>
      {isVolatile && (
        <p className="notice unsaved" role="alert">
          This browser is not storing your answers. <a href={courseLink('')}>Export them</a> before you close the page.
        </p>
      )}
      <Part id={id} />
    </>
  );
}
