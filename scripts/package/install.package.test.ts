// The package as a user gets it: installed into a copy of example/, outside the checkout, with only Node and git.

import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { browserPath } from '../browser.ts';

const home = mkdtempSync(join(tmpdir(), 'twiddle-package-'));
afterAll(() => rmSync(home, { recursive: true }));

/** npm runs scripts with `sh`, and git's own scripts use the last three. */
const tools = join(home, 'tools');
mkdirSync(tools);
for (const name of ['node', 'npm', 'git', 'sh', 'basename', 'sed', 'uname']) {
  symlinkSync(execFileSync('sh', ['-c', `command -v ${name}`], { encoding: 'utf8' }).trim(), join(tools, name));
}

/** Without what npm and Vitest have told this process about the checkout. */
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(npm_(package|lifecycle|config_(local|loglevel))|VITEST|NODE_ENV)/.test(name),
);
const env = { ...Object.fromEntries(inherited), PATH: tools, NO_COLOR: '1', CI: '1' };

async function execute(cwd: string, command: string, ...args: string[]) {
  const { stdout } = await promisify(execFile)(command, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

/** Starts a command that stays until the test ends. Returns a way to wait for its next words. */
function start(cwd: string, command: string, ...args: string[]) {
  const child = spawn(command, args, { cwd, env });
  const exited = once(child, 'exit');
  onTestFinished(async () => void (child.kill(), await exited));
  let unread = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (unread += text));
  return async (pattern: RegExp) => {
    await vi.waitFor(() => expect(unread).toMatch(pattern), { timeout: 120_000 });
    const text = unread;
    unread = '';
    return text;
  };
}

/** The files that are in git or would be, as they are now, in a repository with nothing built. */
async function snapshot() {
  const repository = join(home, 'repository');
  const paths = await execute('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const path of paths.split('\0').filter(existsSync)) cpSync(path, join(repository, path));
  await execute(repository, 'git', 'init', '--quiet');
  await execute(repository, 'git', 'add', '--all');
  await execute(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=', 'commit', '--quiet', '--message=Test');
  return `git+file://${repository}`;
}

async function pack() {
  await execute('.', 'npm', 'pack', '--silent', '--pack-destination', home);
  const { name, version } = JSON.parse(readFileSync('package.json', 'utf8'));
  return join(home, `${name}-${version}.tgz`);
}

const projectOf = (origin: string) => join(home, `from ${origin}`);
const ORIGINS = { tarball: pack, git: snapshot };

beforeAll(async () => {
  const install = async ([origin, locate]) => {
    cpSync('example', projectOf(origin), { recursive: true });
    await execute(projectOf(origin), 'npm', 'install', '--prefer-offline', '--no-audit', '--save-dev', await locate());
  };
  await Promise.all(Object.entries(ORIGINS).map(install));
});

describe.each(Object.keys(ORIGINS))('installed from %s', (origin) => {
  const project = projectOf(origin);
  const command = resolve(project, 'node_modules/.bin/twiddle-lab');
  const json = async (...args: string[]) => JSON.parse(await execute(project, command, ...args, '--json'));

  test('run, call and export work', async () => {
    expect(await json('run', 'dilithium/ntt', '--cpu', 'cortex-m3')).toMatchObject({ correct: true });
    expect(await json('run', 'ml-kem-512/keygen', '--cpu', 'cortex-m4')).toMatchObject({ correct: true });
    const ntt = ['src/avr/ntt.S', 'falcon_ntt', 'i16s:5,0', '-D', 'LOG_N=1', '--cpu', 'avr'];
    expect((await json('call', ...ntt, '--as', 'i16')).buffers).toEqual([[5, 5]]);
    expect(existsSync((await json('export', 'dilithium/ntt', '--cpu', 'avr', '--out', 'ntt')).elf)).toBe(true);
  });

  test('the served app steps through a kernel', async () => {
    const { url } = JSON.parse(await start(project, command, 'serve', '--port', '0', '--json')(/\n/));
    const browser = await chromium.launch({ executablePath: browserPath('CHROMIUM', 'chromium') });
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ serviceWorkers: 'block' });
    await page.goto(`${url}#/explore/dilithium/modmul?cpu=cortex-m3`);
    const cycles = async () => Number(await page.getByLabel('Cycles', { exact: true }).textContent());
    const before = await cycles();
    await page.getByRole('button', { name: 'Step', exact: true }).click();
    await expect.poll(cycles, { timeout: 30_000 }).toBeGreaterThan(before);
  });

  test("the example's tests pass", async () => {
    expect(await execute(project, 'npm', 'test')).toMatch(/Tests +17 passed/);
  });

  test("the app's libraries stay behind", () => {
    const { packages } = JSON.parse(readFileSync(join(project, 'package-lock.json'), 'utf8'));
    const installed = Object.keys(packages);
    expect(installed).toContain('node_modules/commander');
    expect(installed.filter((path) => /react|codemirror|katex|comlink|d3-scale|fontsource|mdx/.test(path))).toEqual([]);
  });

  test('the types resolve, for Node and for bundlers', async () => {
    // Each marked line must be an error, which it would not be if a type had decayed to `any`.
    const source = `import { Kernel, load } from 'twiddle-lab';
      import 'twiddle-lab/vitest';
      import { expect } from 'vitest';
      const run = (await load({ text: '' })).call('f', [1, new Int16Array(4)]);
      // @ts-expect-error
      const wide: Int32Array = run.buffers[0];
      // @ts-expect-error
      expect(run).toTakeAtMostCycles('few');
      // @ts-expect-error
      (await Kernel.load('id')).board.nothing;`;
    writeFileSync(join(project, 'types.ts'), source);
    await execute(project, 'npm', 'run', 'typecheck');
    const bundler = ['--ignoreConfig', '--noEmit', '--skipLibCheck', '--module', 'preserve', 'types.ts'];
    await execute(project, 'node_modules/.bin/tsc', ...bundler);
  });
});

test('the manual links only to what is installed with it', () => {
  const docs = join(projectOf('tarball'), 'node_modules/twiddle-lab/docs');
  const pages = readdirSync(docs, { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.md'));
  const targets = pages.flatMap((page) =>
    Array.from(readFileSync(join(docs, page), 'utf8').matchAll(/\]\(([^)#:]+)[)#]/g), ([, link]) =>
      join(docs, page, '..', link),
    ),
  );
  expect(targets.filter((path) => !existsSync(path))).toEqual([]);
});

test('a bundle for browsers needs nothing of Node, and runs', async () => {
  const project = projectOf('tarball');
  const source = `import { load } from 'twiddle-lab';
    const program = await load({ text: '.syntax unified; f: adds r0, r0, r1; bx lr' }, { cpu: 'cortex-m3' });
    console.log(String(program.call('f', [3000, 329]).result));`;
  const config =
    "export default { build: { modulePreload: false, rolldownOptions: { input: 'page.js', output: { entryFileNames: 'page.js' } } } };";
  writeFileSync(join(project, 'page.js'), source);
  writeFileSync(join(project, 'page.config.js'), config);
  const build = ['build', '--config', 'page.config.js'];
  const { stderr } = await promisify(execFile)('node_modules/.bin/vite', build, { cwd: project, env });
  expect(stderr).not.toMatch(/externalized/);
  expect(await execute(project, 'node', 'dist/page.js')).toBe('3329\n');
});

test('watch mode reruns the tests of a source, or of what it includes, and no others', async () => {
  const project = projectOf('tarball');
  const edit = (path: string, from: string, to: string) =>
    writeFileSync(join(project, path), readFileSync(join(project, path), 'utf8').replace(from, to));
  const next = start(
    project,
    'node_modules/.bin/vitest',
    'watch',
    '--testNamePattern',
    '9 layers.*(reference|budgets)|one permutation',
  );
  const rerun = () => next(/(Waiting|Watching) for file changes/);
  expect(await rerun()).toMatch(/Tests +5 passed/);

  edit('src/params.h', 'ROOT 7', 'ROOT 8');
  const wrong = await rerun();
  expect(wrong).toMatch(/received\[0\] is .* but should be congruent to \d+ modulo 12289/);
  expect(wrong).not.toContain('permute.test.ts');
  edit('src/params.h', 'ROOT 8', 'ROOT 7');
  expect(await rerun()).toMatch(/Tests +4 passed/);

  // The new file is outside the project, and does not exist until the source has failed to find it.
  edit('src/cortex-m3/ntt.S', '"butterfly.inc"', '"../../../moved.inc"');
  expect(await rerun()).toMatch(/moved\.inc/);
  cpSync(join(project, 'src/cortex-m3/butterfly.inc'), join(home, 'moved.inc'));
  expect(await rerun()).toMatch(/Tests +4 passed/);

  edit('../moved.inc', 'reduce top, scratch', 'reduce top, scratch; reduce top, scratch');
  expect(await rerun()).toMatch(/over the budget of 60,000.*\n\nThe costliest lines:\n.*moved\.inc:\d+/);
});
