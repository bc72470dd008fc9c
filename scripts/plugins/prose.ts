// MDX with mathematics, for the app's build. KaTeX runs here, so a page needs only its style sheet and fonts.

import mdx from '@mdx-js/rollup';
import rehypeKatex from 'rehype-katex';
import remarkGfm from 'remark-gfm';
import remarkMath from 'remark-math';
import type { Plugin } from 'vite';

interface HtmlNode {
  readonly tagName?: string;
  readonly properties?: { className?: string[]; tabIndex?: number };
  readonly children?: readonly HtmlNode[];
}

/** What may scroll sideways on a phone must be within reach of the keyboard. */
function focusScrollers({ tagName, properties, children = [] }: HtmlNode): void {
  if (tagName === 'pre' || tagName === 'table' || properties?.className?.includes('katex-display')) {
    properties!.tabIndex = 0;
  }
  children.forEach(focusScrollers);
}

/** Left alone, a formula that KaTeX cannot read would reach the page in red. */
function refuseWarnings(_: unknown, { messages: [first] }: { messages: readonly Error[] }): void {
  if (first) throw first.cause instanceof Error ? first.cause : first;
}

const compiler = mdx({
  include: '**/*.mdx',
  remarkPlugins: [remarkGfm, remarkMath],
  rehypePlugins: [[rehypeKatex, { strict: 'error' }], () => focusScrollers, () => refuseWarnings],
}) as Plugin;

const finisher: Plugin = {
  name: 'prose',
  transform: {
    filter: { id: /\.mdx$|katex\.min\.css$/ },
    handler(code, id) {
      // Every browser that runs the app reads WOFF2.
      if (id.endsWith('.css')) return code.replace(/,url\([^)]+\.(woff|ttf)\) format\("\w+"\)/g, '');
      const [, missing] = /_missingMdxReference\("([\w.]+)"/.exec(code) ?? [];
      return missing ? this.error(`<${missing}> is not imported.`) : null;
    },
  },
};

export const prose = (): Plugin[] => [compiler, finisher].map((plugin) => ({ ...plugin, enforce: 'pre' }));
