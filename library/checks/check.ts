// Checks one run, or the worst that a search can find.

import { loadCheckers } from '../machine/index.ts';
import { checkOptions, expectThat } from '../misuse.ts';
import { Findings } from './findings.ts';
import { Inspector } from './inspection.ts';
import type { CheckOptions, CheckReport } from './model.ts';
import { search } from './search.ts';
import { subjectOf, type Checkable } from './subject.ts';
import { findWitness } from './witness.ts';

/** For callers that cannot wait. `loadCheckers` must have finished. */
export function checkLoaded(target: Checkable, options: CheckOptions = {}): CheckReport {
  const { signed, onProgress } = checkOptions(options);
  expectThat([undefined, 16, 32].includes(signed), 'The option signed', '16 or 32', signed);
  const subject = subjectOf(target, signed);
  const { name, program, roles } = subject;
  const inspector = new Inspector(subject, signed);
  const searched = options.search ? search(inspector, options) : undefined;
  const inputs = searched?.failure ?? subject.inputs;
  const onSlice =
    onProgress && ((position: number) => onProgress(`Checking: ${Math.floor(position / 1e6)} million instructions`));
  const inspected = inspector.inspect(inputs, { onSlice });
  const { instructions } = inspected.state;

  const explainer = new Findings(inspector, signed);
  const findings = explainer.of(inspected, inputs);
  const declassified = explainer.declassified(inspected);
  // What has been declassified may change the cycles by right, and then two counts that differ show nothing.
  const mayWitness = declassified.length === 0 && findings.some(({ kind }) => kind.startsWith('secret'));
  const witness = mayWitness ? findWitness(subject, inputs, instructions) : undefined;
  const fault = program.faultOf(inspected.state);
  return {
    name,
    cpu: program.board.cpu,
    board: program.board.name,
    instructions,
    secrets: roles.flatMap((role) => (role.isSecret ? role.name : [])),
    hasRanges:
      signed !== undefined ||
      inspector.watches.tallies.some(({ limits }, tally) => limits && inspected.peaks[tally]!.count > 0),
    findings,
    bounds: explainer.headroom(searched && !searched.failure ? searched : inspected),
    declassified,
    ...(witness && { witness }),
    ...(searched && { search: { runs: searched.runs, ...(searched.failure && { failure: subject.example(inputs) }) } }),
    ...(fault && { fault }),
  };
}

/** Makes the run again under the checkers. It uses the program's own machine too, so enter a call again before stepping. */
export async function check(target: Checkable, options?: CheckOptions): Promise<CheckReport> {
  await loadCheckers();
  return checkLoaded(target, options);
}
