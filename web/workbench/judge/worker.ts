import { expose } from 'comlink';
import { compileEngine } from '../../../library/index.ts';
import { JUDGE } from './judge.ts';

void compileEngine();
expose(JUDGE);
