// Where the command line's output goes.

export const EXIT = { success: 0, failure: 1, usage: 2 } as const;

export interface Terminal {
  out(text: string): void;
  err(text: string): void;
  /** Shows a line in place of the last one, where a person is watching. An empty one clears it. */
  readonly progress?: (line: string) => void;
  /** Where the build has put tables-worker.ts. Without it, `tables` uses one thread. */
  readonly tablesWorker?: URL;
}

export function terminalOf(host: Pick<NodeJS.Process, 'stdout' | 'stderr' | 'exit'>): Terminal {
  const { stdout, stderr } = host;
  stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
    // A reader such as `head` may close the pipe early, which is no failure of ours.
    if (code === 'EPIPE') return;
    stderr.write(`error: Cannot write the output: ${message}.\n`);
    host.exit(EXIT.usage);
  });
  // There is nowhere left to say so.
  stderr.on('error', () => undefined);
  return {
    out: (text) => void stdout.write(text),
    err: (text) => void stderr.write(text),
    progress: stderr.isTTY ? (line) => void stderr.write(`\r\x1b[K${line}`) : undefined,
  };
}
