import { loadFigures, type Figure } from '../../library/index.ts';

/** Loaded once, so that every component has the same objects. */
export const publishedFigures: Promise<readonly Figure[]> = loadFigures();
