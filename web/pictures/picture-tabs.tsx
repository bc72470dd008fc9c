import { Suspense, useState } from 'react';
import type { PictureProps } from './figure.tsx';
import type { View } from './views.ts';
import './picture-tabs.css';

/** The names of the tabs that a reader has chosen, the latest first. */
export type TabChoices = readonly [readonly string[], (choices: readonly string[]) => void];

interface PictureTabsProps extends PictureProps {
  readonly views: readonly View[];
  /** For sets of tabs that change together. */
  readonly sharedChoices?: TabChoices;
}

/** One picture at a time, from those that suit the run: the one most recently chosen, of those on offer. */
export function PictureTabs({ views, sharedChoices, ...props }: PictureTabsProps): React.JSX.Element {
  const ownChoices = useState<readonly string[]>([]);
  const [choices, setChoices] = sharedChoices ?? ownChoices;
  const setChosen = (name: string): void => setChoices([...new Set([name, ...choices])]);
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
      <Suspense>
        <view.Picture {...props} />
      </Suspense>
    </div>
  );
}
