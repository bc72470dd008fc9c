export {
  MOST_SHEET_BYTES,
  readAnswerSheet,
  writeAnswerSheet,
  type AnswerSheet,
  type SavedAnswer,
} from './answer-sheet.ts';
export { isAttempt, starterOf, type CodeExercise, type Exercise, type NumberExercise } from './exercise.ts';
export { EXERCISES } from './exercises.ts';
export { ANSWER_FILE, ANSWER_SYMBOL, boardFor, filesOf, FRAME_FILE, headingOf } from './frame.ts';
export { NUMBER_SEPARATOR } from './grade-numbers.ts';
export {
  gradeAnswer,
  graderFor,
  OUTCOMES,
  STAGES,
  type Grade,
  type Grader,
  type Outcome,
  type Stage,
} from './grade.ts';
export { solutionOf } from './solutions.ts';
export { describeExample } from './wording.ts';
