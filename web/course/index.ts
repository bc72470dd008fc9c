// What lessons are made of.

export * from '../prose/index.ts';
export { Exercise } from './exercise.tsx';
export { Predict } from './predict.tsx';
