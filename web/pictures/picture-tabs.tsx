import { Suspense, useState } from 'react';
import type { PictureProps } from './figure.tsx';
import type { View } from './views.ts';
import './picture-tabs.css';

/** One picture at a time, from those that suit the run. A reader's choice holds for as long as it is on offer. */
export function PictureTabs({
  views,
  ...props
}: PictureProps & { readonly views: readonly View[] }): React.JSX.Element {
  const [chosen, setChosen] = useState<string>();
  const view = views.find(({ name }) => name === chosen) ?? views[0]!;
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
