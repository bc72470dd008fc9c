// `npm run bench [PART…]` measures what docs/performance.md reports.

import { benchAssembler } from './assembler.ts';
import { benchCall } from './call.ts';
import { benchLibrary } from './library.ts';
import { benchPage } from './page.ts';
import { benchPictures } from './pictures.ts';
import { benchScheme } from './scheme.ts';
import { benchWamr } from './wamr.ts';
import { benchWorkbench } from './workbench.ts';

const PARTS = {
  library: benchLibrary,
  assembler: benchAssembler,
  call: benchCall,
  wamr: benchWamr,
  page: benchPage,
  pictures: benchPictures,
  scheme: benchScheme,
  workbench: benchWorkbench,
};

const wanted = process.argv.slice(2);
for (const [name, bench] of Object.entries(PARTS)) {
  if (wanted.length === 0 || wanted.includes(name)) console.table(await bench());
}
