// What the pictures of a multiplication share: which one they show, and how they report a wrong term.

import { useMemo, type ReactNode } from 'react';
import { currentOf } from '../../../library/index.ts';
import { useFormat } from '../../explorer/value-format.tsx';
import { decimal } from '../../numbers.tsx';
import type { Side } from '../../runner/runner.ts';
import { Figure } from '../figure.tsx';
import { sitesOf } from './methods.ts';
import { explain, type Multiplication } from './multiplication.ts';
import type { Term } from './terms.ts';
import './multiplication.css';

export function useMultiplication({ recording, position }: Side): Multiplication | undefined {
  const site = currentOf(sitesOf(recording), position);
  return useMemo(() => site && explain(recording, site), [recording, site]);
}

export type WriteTerm = (term: Pick<Term, 'value' | 'type' | 'text'>) => string;

export function useWriteTerm(): WriteTerm {
  const format = useFormat();
  return useMemo(() => (term) => term.text ?? format(term.value, term.type), [format]);
}

interface MultiplicationFigureProps {
  readonly side: Side;
  readonly title: string;
  readonly caption: string;
  /** It takes the caption's place. */
  readonly wrong?: Term;
  readonly height: (width: number) => number;
  readonly children: (width: number) => ReactNode;
}

export function MultiplicationFigure(props: MultiplicationFigureProps): React.JSX.Element {
  const { side, title, caption, wrong, height, children } = props;
  const write = useWriteTerm();
  const sites = sitesOf(side.recording);
  const ordinal = sites.indexOf(currentOf(sites, side.position)!) + 1;
  const which = sites.length > 1 ? `Multiplication ${decimal(ordinal)} of ${decimal(sites.length)}. ` : '';
  const fault = wrong && (
    <span className="problem">
      The first wrong term is {wrong.symbol} = {write(wrong)}, which {wrong.problem}.
    </span>
  );
  return (
    <Figure
      title={title}
      caption={
        <>
          {which}
          {fault ?? caption}
        </>
      }
    >
      {(width) => (
        <svg
          className={which ? 'multiplication numbered' : 'multiplication'}
          width={width}
          height={height(width)}
          role="group"
          aria-label={title}
        >
          {children(width)}
        </svg>
      )}
    </Figure>
  );
}

export function Unexplained(): React.JSX.Element {
  return <p className="picture loading">The annotations do not name all the terms of this multiplication.</p>;
}

/** The classes that say how far the run has got with a part, and whether it is the first to go wrong. */
export function stateOf(isKnown: boolean, isWrong: boolean): string {
  return isWrong ? 'known wrong' : isKnown ? 'known' : 'awaited';
}
