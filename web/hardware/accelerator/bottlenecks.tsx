import {
  DESIGN_COUNTS,
  UNIT_KINDS,
  type Design,
  type Role,
  type Schedule,
  type UnitKind,
} from '../../../library/index.ts';
import { decimal } from '../../numbers.tsx';

const ROLES: Readonly<Record<UnitKind, Role>> = { keccak: 'modulus', arithmetic: 'result', coding: 'other' };
const KINDS = Object.keys(UNIT_KINDS) as UnitKind[];

export const countsUpTo = (most: number): number[] => Array.from({ length: most }, (_, index) => index + 1);

const bottleneckOf = ({ critical }: Schedule): UnitKind =>
  KINDS.reduce((worst, kind) => (critical[kind] > critical[worst] ? kind : worst));

function Shares({ schedule, longest }: { readonly schedule: Schedule; readonly longest: number }): React.JSX.Element {
  return (
    <span className="shares">
      {KINDS.map((kind) => (
        <span key={kind} data-role={ROLES[kind]} style={{ width: `${(100 * schedule.critical[kind]) / longest}%` }} />
      ))}
    </span>
  );
}

export function CriticalPath({ schedule }: { readonly schedule: Schedule }): React.JSX.Element {
  return (
    <div className="critical-path">
      <p role="status">
        <strong>The bottleneck is {UNIT_KINDS[bottleneckOf(schedule)]}.</strong> The critical path’s cycles are:
      </p>
      <Shares schedule={schedule} longest={schedule.cycles} />
      <p className="ports">
        {KINDS.map((kind) => (
          <span key={kind} data-role={ROLES[kind]}>
            {UNIT_KINDS[kind]}: {decimal(schedule.critical[kind])}
          </span>
        ))}
      </p>
    </div>
  );
}

interface DesignsProps {
  /** A row for each number of arithmetic units, with a column for each number of Keccak cores. */
  readonly schedules: readonly (readonly Schedule[])[];
  readonly chosen: Schedule;
  readonly onChoose: (design: Design) => void;
}

export function Designs({ schedules, chosen, onChoose }: DesignsProps): React.JSX.Element {
  const longest = Math.max(...schedules.flat().map(({ cycles }) => cycles));
  return (
    <div className="designs">
      <p>The model’s cycles for every design, each with its critical path in the same colours.</p>
      <div>
        <table aria-label="Designs">
          <thead>
            <tr>
              <th>{DESIGN_COUNTS.keccakCores.title} →</th>
              {schedules[0]!.map(({ design }) => (
                <th key={design.keccakCores}>{design.keccakCores}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {schedules.map((row, index) => (
              <tr key={index}>
                <th scope="row">{index + 1} arithmetic</th>
                {row.map((each) => (
                  <td key={each.design.keccakCores}>
                    <button
                      aria-pressed={each === chosen}
                      title={`The bottleneck is ${UNIT_KINDS[bottleneckOf(each)]}`}
                      onClick={() => onChoose(each.design)}
                    >
                      {decimal(each.cycles)}
                      <Shares schedule={each} longest={longest} />
                    </button>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
