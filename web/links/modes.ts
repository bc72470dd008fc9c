// The frames that any view can be shown in: the whole site, another site's iframe, or a talk's screen.

import { oneOf } from './codecs.ts';
import { useLinkState, type LinkField } from './use-link-state.ts';

export type Mode = 'embed' | 'present';

export const PARTS = { all: 'Everything', picture: 'The picture', code: 'The code' };

export type Part = keyof typeof PARTS;

const MODE: LinkField<Mode> = { name: 'mode', codec: oneOf(['embed', 'present']) };
const SHOW: LinkField<Part> = { name: 'show', codec: oneOf(Object.keys(PARTS) as Part[]) };

export const useMode = (): Mode | undefined => useLinkState(MODE, undefined)[0];

/** How much of the view an embed or a talk shows. modes.css hides the rest. */
export const useShownPart = (): [Part, (part: Part) => void] => useLinkState(SHOW, 'all');
