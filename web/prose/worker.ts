import { expose } from 'comlink';
import {
  check,
  Kernel,
  loadSources,
  measureFigures,
  measureWorkload,
  TwiddleError,
  type Edits,
} from '../../library/index.ts';
import type { Experiment, ExperimentResult } from './try-out.tsx';
import type { Run, RunChoice } from './runs.ts';

async function editsOf({ edit }: Experiment): Promise<Edits | undefined> {
  if (!edit) return undefined;
  const { file, from, to } = edit;
  const text = (await loadSources([file])).get(file);
  if (!text?.includes(from ?? '')) throw new Error(`${file} has changed, so this edit no longer applies.`);
  return { [file]: from === undefined ? to : text.replace(from, () => to) };
}

async function outcomeOf(experiment: Experiment, edits?: Edits): Promise<ExperimentResult> {
  const replace = experiment.replacement ? [{ name: 'replacement.s', text: experiment.replacement }] : [];
  try {
    const { problem, request } = (await Kernel.load(experiment.id, { ...experiment, edits, replace })).run(experiment);
    return { problem, ...(experiment.isChecked && { findings: (await check(request)).findings }) };
  } catch (error) {
    if (error instanceof TwiddleError) return { refusal: error.message };
    throw error;
  }
}

const services = {
  measureFigures,
  measureWorkload,

  async run(choice: RunChoice): Promise<Run> {
    const result = (await Kernel.load(choice.id, choice)).run(choice);
    if (!result.correct) throw new Error(`${choice.id} is wrong: ${result.problem}`);
    return result;
  },

  async experiment(experiment: Experiment): Promise<ExperimentResult> {
    const edits = await editsOf(experiment);
    const { packWork } = await import('../workbench/work/formats.ts');
    const files = Object.entries(edits ?? {}).map(([name, text]) => ({ name, text }));
    return { ...(await outcomeOf(experiment, edits)), work: await packWork({ files }) };
  },
};

export type Services = typeof services;

expose(services);
