// What the hardware views can show: the catalog's circuits, and the accelerator's operations.

import { ACCELERATED, CIRCUITS } from '../../library/index.ts';

export interface Subject {
  readonly id: string;
  readonly title: string;
  /** The accelerator is a model of a schedule, where a circuit is simulated from its Verilog. */
  readonly isModel: boolean;
}

const STEPS = { keygen: 'key generation', sign: 'signing', verify: 'verification' };

export const SUBJECTS: readonly Subject[] = [
  ...CIRCUITS.map(({ id, operation }) => ({ id, title: operation.title, isModel: false })),
  ...[44, 65, 87].flatMap((level) =>
    ACCELERATED.map((step) => ({
      id: `ml-dsa-${level}/${step}`,
      title: `ML-DSA-${level}: ${STEPS[step]}`,
      isModel: true,
    })),
  ),
];

/** Takes the id of the same operation in software too. */
export function subjectFor(id: string): Subject | undefined {
  const operationOf = (each: string): string => each.toLowerCase().split('/').slice(0, 2).join();
  return SUBJECTS.find((subject) => operationOf(subject.id) === operationOf(id));
}

export function groupsOf(subjects: readonly Subject[]): { title: string; members: Subject[] }[] {
  return [
    { title: 'The arithmetic unit, in Verilog', members: subjects.filter(({ isModel }) => !isModel) },
    { title: 'The whole accelerator, as a model', members: subjects.filter(({ isModel }) => isModel) },
  ].filter(({ members }) => members.length > 0);
}
