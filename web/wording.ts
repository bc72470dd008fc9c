// The library's messages name the command line's options. The page has controls in their place, or nothing.

const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [/; name its folder with -I|; --ram adds more/g, ''],
  [/ with --link(, or in a run with --replace)?/, ''],
  [/--max-cycles raises the limit\./, 'It may be in an endless loop.'],
  [/ (--buffers|--stack) [^.]*\.| Move [\w ]+ with --(buffers|stack)\./g, ''],
  [/([Nn]ame its [\w -]+) with --cpu/, '$1 with the switch at the top'],
  [/([Uu]se) --cpu ([\w-]+)/, '$1 the switch at the top to choose $2'],
  [/Use --board /, 'Choose the board '],
];

export const inPageWords = (message: string): string =>
  REWORDINGS.reduce((text, [pattern, words]) => text.replace(pattern, words), message);
