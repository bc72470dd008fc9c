import { Suspense } from 'react';
import { listOf, shortText } from '../links/codecs.ts';
import { useLinkState } from '../links/use-link-state.ts';
import type { PictureProps } from './figure.tsx';
import { PictureGuard } from './picture-guard.tsx';
import type { View } from './views.ts';
import './picture-tabs.css';

/** The names of the tabs that a reader has chosen, the latest first. All the sets of tabs on a page share them. */
const CHOICES = { name: 'tab', codec: listOf(shortText) };
const MOST_CHOICES = 3;

interface PictureTabsProps extends PictureProps {
  readonly views: readonly View[];
}

/** One picture at a time, from those that suit the run: the one most recently chosen, of those on offer. */
export function PictureTabs({ views, ...props }: PictureTabsProps): React.JSX.Element {
  const [choices = [], setChoices] = useLinkState(CHOICES, undefined);
  const setChosen = (name: string): void => setChoices([...new Set([name, ...choices])].slice(0, MOST_CHOICES));
  const [view = views[0]!] = choices.flatMap((choice) => views.filter(({ name }) => name === choice));
  return (
    <div className="pictures">
      {views.length > 1 && (
        <div className="picture-tabs" role="group" aria-label="Pictures">
          {views.map(({ name }) => (
            <button key={name} aria-pressed={name === view.name} onClick={() => setChosen(name)}>
              {name}
            </button>
          ))}
        </div>
      )}
      <PictureGuard key={view.name} subject={props.side.recording}>
        <Suspense>
          <view.Picture {...props} />
        </Suspense>
      </PictureGuard>
    </div>
  );
}
