/** Where to look for an included file: beside the file that names it, then in each of `includePaths`. */
export function includeCandidates(name: string, includingFile: string, includePaths: readonly string[]): string[] {
  if (name.startsWith('/')) return [normalise(name)];
  return [`${includingFile}/..`, ...includePaths].map((folder) => normalise(`${folder || '.'}/${name}`));
}

function normalise(path: string): string {
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return (path.startsWith('/') ? '/' : '') + parts.join('/');
}
