// What came of calling a user's function, or why it could not be called.

import { CPUS, hex } from '../../library/index.ts';
import { countOf, decimal } from '../numbers.tsx';
import { FileChooser } from './file-chooser.tsx';
import type { CallVerdict, Returned } from './judge/call.ts';
import { ProblemReport, RunLink } from './reports.tsx';
import type { Desk } from './use-desk.ts';
import { CYCLE_LIMITS, shortName } from './work/work.ts';

interface OutcomeProps {
  readonly verdict: CallVerdict;
  readonly desk: Desk;
}

const MOST_PROBLEMS_SHOWN = 3;
const MOST_NAMES_SHOWN = 8;

const listed = (names: readonly string[]): string =>
  names.slice(0, MOST_NAMES_SHOWN).join(', ') + (names.length > MOST_NAMES_SHOWN ? ' and more' : '');

function Return({ cycles, stackBytes, result }: Returned): React.JSX.Element {
  return (
    <>
      <h2 className="success">Returned after {countOf(cycles, 'cycle')}</h2>
      <p>
        The result is {decimal(result | 0)} (<code>{hex(result, 8)}</code>), and it used {countOf(stackBytes, 'byte')}{' '}
        of stack.
      </p>
    </>
  );
}

function Fault({ verdict, desk }: OutcomeProps): React.JSX.Element {
  const [call, fault] = [verdict.call!, verdict.fault!];
  const maxCycles = fault.isOutOfCycles ? CYCLE_LIMITS.find((limit) => limit > call.maxCycles) : undefined;
  return (
    <>
      <h2 className="problem">It did not return{fault.isOutOfCycles && ` in ${decimal(call.maxCycles)} cycles`}</h2>
      <ProblemReport problem={fault} desk={desk} />
      {call.args.length + verdict.contractArgs.length === 0 && <p>If it takes arguments, add them above.</p>}
      <RunLink to={fault}>Go to that moment</RunLink>
      {maxCycles && (
        <button onClick={() => desk.edit((work) => ({ ...work, call: { ...call, maxCycles } }))}>
          Allow {decimal(maxCycles)} cycles
        </button>
      )}
    </>
  );
}

export function CallOutcome({ verdict, desk }: OutcomeProps): React.JSX.Element {
  const { call, problems, leftOut, returned, fault, intendedCpu, undefinedSymbols = [] } = verdict;
  const hasRun = returned ?? fault;
  return (
    <>
      {returned && <Return {...returned} />}
      {fault && <Fault verdict={verdict} desk={desk} />}
      {!hasRun && <h2 className="problem">{call ? 'It cannot be called' : 'There is no function to call'}</h2>}
      {intendedCpu && (
        <p>
          <strong>The file says that it is for the {CPUS[intendedCpu].title}.</strong> Cycles and leaks differ between
          cores, so choose that one at the top of the page.
        </p>
      )}
      {undefinedSymbols.length > 0 && (
        <div className="report">
          <p>
            No file here defines <code>{listed(undefinedSymbols)}</code>.
          </p>
          <FileChooser kind="files" onChoose={desk.add}>
            Add the file that does
          </FileChooser>
        </div>
      )}
      {hasRun && problems.length > 0 && <p>It runs without the files that have errors:</p>}
      {problems.slice(0, MOST_PROBLEMS_SHOWN).map((problem, index) => (
        <ProblemReport key={index} problem={problem} desk={desk} />
      ))}
      {leftOut.length > 0 && (
        <p className="aside">
          Left out: {listed(leftOut.map(({ file, holds }) => `${shortName(file, desk.files)} (${holds})`))}.
        </p>
      )}
    </>
  );
}
