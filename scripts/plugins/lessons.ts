// Reads each lesson's outline from its file, so that the list of lessons need not load them all.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

export interface Outline {
  /** The file's name, without its number and extension. */
  readonly id: string;
  readonly file: string;
  readonly title: string;
  /** The first paragraph. */
  readonly question: string;
  readonly exercises: readonly string[];
  readonly predictions: readonly string[];
}

const FOLDER = join(import.meta.dirname, '../../web/course/lessons');
const MODULE = 'virtual:lessons';

function outlineOf(file: string): Outline {
  const text = readFileSync(join(FOLDER, file), 'utf8');
  const [, id] = /^\d+-([a-z\d-]+)\.mdx$/.exec(file) ?? [];
  const [, title, question] = /^# (.+)\s+((?:.+\r?\n)+)/m.exec(text) ?? [];
  if (!id) throw new Error(`The lesson ${file} must have a name like 07-my-lesson.mdx.`);
  if (!title || !question) throw new Error(`The lesson ${file} must open with "# Its title" and a paragraph.`);
  const idsOf = (component: string): string[] =>
    Array.from(text.matchAll(new RegExp(`<${component}\\s+id="([^"]+)"`, 'g')), (match) => match[1]!);
  const parts = { exercises: idsOf('Exercise'), predictions: idsOf('Predict') };
  return { id, file, title, question: question.replace(/\s+/g, ' ').trim(), ...parts };
}

export const readOutlines = (): Outline[] =>
  readdirSync(FOLDER)
    .filter((file) => file.endsWith('.mdx'))
    .sort()
    .map(outlineOf);

export const lessonOutlines = (): Plugin => ({
  name: 'lesson-outlines',
  resolveId: { filter: { id: new RegExp(`^${MODULE}$`) }, handler: () => `\0${MODULE}` },
  load: {
    filter: { id: new RegExp(`^\0${MODULE}$`) },
    handler() {
      const outlines = readOutlines();
      for (const { file } of outlines) this.addWatchFile(join(FOLDER, file));
      return `export default ${JSON.stringify(outlines)};`;
    },
  },
});
