import { expose } from 'comlink';
import { compileEngine } from '../../library/index.ts';
import { Machines } from './machines.ts';

void compileEngine();
expose(Machines);
