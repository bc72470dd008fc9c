import { expose } from 'comlink';
import { Kernel } from '../../library/index.ts';
import type { Run, RunChoice } from './runs.ts';

const measurer = {
  async run(choice: RunChoice): Promise<Run> {
    const result = (await Kernel.load(choice.id, choice)).run(choice);
    if (!result.correct) throw new Error(`${choice.id} is wrong: ${result.problem}`);
    return result;
  },
};

export type Measurer = typeof measurer;

expose(measurer);
