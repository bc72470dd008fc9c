/** The diagnostics channel that is told each path before it is read. Watch mode listens to it. */
export const FILES_CHANNEL = 'twiddle-lab:files';
