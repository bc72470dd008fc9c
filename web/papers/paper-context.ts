import { createContext, use, useMemo } from 'react';
import type { Figure } from '../../library/index.ts';
import { publishedFigures } from '../prose/published-figures.ts';

/** The key of the paper whose page this is. */
export const PaperContext = createContext('');

export function usePaperFigures(): readonly Figure[] {
  const [paper, all] = [use(PaperContext), use(publishedFigures)];
  return useMemo(() => all.filter((figure) => figure.paper === paper), [all, paper]);
}
