import { expose } from 'comlink';
import { measureWorkload } from '../../library/index.ts';

expose(measureWorkload);
