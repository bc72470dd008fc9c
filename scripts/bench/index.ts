// `npm run bench [PART…] [CPU…] [WORKLOAD…]` measures what docs/performance.md reports.

import { benchAssembler } from './assembler.ts';
import { benchCall } from './call.ts';
import { benchChecks } from './checks.ts';
import { benchDebugger } from './debugger.ts';
import { benchChromium, benchPeers, benchScaling, benchShortRuns, benchSpeeds } from './emulators/index.ts';
import { benchLibrary } from './library.ts';
import { benchPage } from './page.ts';
import { benchPapers, benchTables } from './papers.ts';
import { benchPictures } from './pictures.ts';
import { benchScheme } from './scheme.ts';
import { benchSizes } from './sizes/index.ts';
import { benchWamr } from './wamr.ts';
import { benchWorkbench } from './workbench.ts';

const PARTS: Record<string, (words: readonly string[]) => object[] | Promise<object[]>> = {
  peers: benchPeers,
  short: benchShortRuns,
  scaling: benchScaling,
  speeds: benchSpeeds,
  chromium: benchChromium,
  sizes: benchSizes,
  library: benchLibrary,
  assembler: benchAssembler,
  call: benchCall,
  checks: benchChecks,
  wamr: benchWamr,
  page: benchPage,
  pictures: benchPictures,
  scheme: benchScheme,
  papers: benchPapers,
  tables: benchTables,
  workbench: benchWorkbench,
  debugger: benchDebugger,
};

const words = process.argv.slice(2);
const wanted = Object.keys(PARTS).filter((name) => words.includes(name));
for (const name of wanted.length > 0 ? wanted : Object.keys(PARTS)) console.table(await PARTS[name]!(words));
