import { useEffect, useRef, useState, type ReactNode } from 'react';
import { changeAddress, currentAddress, linkWith, useAddress } from '../links/address.ts';
import { workers } from './workers.ts';
import 'katex/dist/katex.min.css';
import './prose.css';

interface Section {
  readonly name: string;
  readonly heading: HTMLElement;
}

/** A section is the current one once its heading is this near the top. */
const READING_LINE_PIXELS = 120;

const nameOf = ({ textContent }: HTMLElement): string =>
  textContent
    .toLowerCase()
    .match(/[\p{L}\d]+(\.\d+)*/gu)!
    .join('-');

/** Goes to the section or table that a link names, and from then on keeps the one being read in the address. */
function useSectionInAddress(sections: readonly Section[]): void {
  const visit = useAddress((address) => address.visit);
  useEffect(() => {
    if (sections.length === 0) return;
    const { section = '' } = currentAddress().fields;
    const wanted = sections.find(({ name }) => name === section)?.heading ?? document.getElementById(section);
    wanted?.focus({ preventScroll: true });
    if (wanted) wanted.scrollIntoView();
    else scrollTo(0, 0);
    const follow = (): void => {
      const current = sections.findLast(({ heading }) => heading.getBoundingClientRect().top < READING_LINE_PIXELS);
      if (currentAddress().visit === visit) changeAddress({ section: current?.name });
    };
    addEventListener('scroll', follow, { passive: true });
    return () => removeEventListener('scroll', follow);
  }, [sections, visit]);
}

function Contents({ sections }: { readonly sections: readonly Section[] }): React.JSX.Element {
  const current = useAddress(({ fields }) => fields.section);
  const [isOpen] = useState(() => matchMedia('(width >= 1340px)').matches);
  return (
    <nav className="contents" aria-label="Contents">
      <details open={isOpen}>
        <summary>Contents</summary>
        {sections.map(({ name, heading }) => (
          <a
            key={name}
            href={linkWith({ section: name })}
            data-level={heading.tagName}
            aria-current={name === current ? 'location' : undefined}
            // The address may name this section already, and then following the link would do nothing.
            onClick={() => name === current && heading.scrollIntoView()}
          >
            {heading.textContent}
          </a>
        ))}
      </details>
    </nav>
  );
}

/** A page to read, with a table of its `h2` and `h3` headings. Give each page a `key` of its own. */
export function Prose({ children }: { readonly children: ReactNode }): React.JSX.Element {
  const article = useRef<HTMLElement>(null);
  const [sections, setSections] = useState<readonly Section[]>([]);
  useEffect(() => {
    const headings = [...article.current!.querySelectorAll<HTMLElement>(':scope > :is(h2, h3)')];
    for (const heading of headings) heading.tabIndex = -1;
    setSections(headings.map((heading) => ({ name: nameOf(heading), heading })));
  }, []);
  useSectionInAddress(sections);
  useEffect(() => workers.stop, []);
  return (
    <div className="reading">
      {sections.length > 0 && <Contents sections={sections} />}
      <article ref={article} className="prose">
        {children}
      </article>
    </div>
  );
}
