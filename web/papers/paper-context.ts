import { createContext } from 'react';

/** The key of the paper whose page this is. */
export const PaperContext = createContext('');
