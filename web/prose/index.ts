// What pages of prose are made of.

export { TryOut } from './try-out.tsx';
export { Live } from './live.tsx';
export { Measured } from './measured.tsx';
export { Note } from './note.tsx';
export { Prose } from './prose.tsx';
export { Published } from './published.tsx';
