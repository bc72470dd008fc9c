import { checkEntries } from './catalog.testing.ts';

checkEntries(({ cpu }) => cpu === 'avr');
