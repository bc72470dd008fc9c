// For tests: a study of each transform in a recording.

import { transformsOf, type Recording } from '../../../library/index.ts';
import { studyAt, type Study } from './study.ts';

export const studiesOf = (recording: Recording): Study[] =>
  transformsOf(recording.trace).map(({ butterflies }) => studyAt(recording, butterflies[0]!.start.position + 1).study);
