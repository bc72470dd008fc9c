export {
  MOST_SHEET_BYTES,
  readAnswerSheet,
  writeAnswerSheet,
  type AnswerSheet,
  type SavedAnswer,
} from './answer-sheet.ts';
export {
  ANSWER_FILE,
  ANSWER_SYMBOL,
  boardFor,
  FRAME_FILE,
  frameOf,
  headingOf,
  starterOf,
  type CodeExercise,
  type Exercise,
  type NumberExercise,
} from './exercise.ts';
export { EXERCISES } from './exercises.ts';
export { gradeAnswer, NUMBER_SEPARATOR, OUTCOMES, STAGES, type Grade, type Outcome, type Stage } from './grade.ts';
export { solutionOf } from './solutions.ts';
export { describeExample } from './wording.ts';
