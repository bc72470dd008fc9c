import { SeekTarget, type PictureProps } from '../figure.tsx';
import { INSET, layOut, TILE_HEIGHT, type Placed } from './formula-layout.ts';
import type { Method } from './methods.ts';
import {
  MultiplicationFigure,
  stateOf,
  Unexplained,
  useMultiplication,
  useWriteTerm,
  type WriteTerm,
} from './multiplication-figure.tsx';
import type { Multiplication } from './multiplication.ts';
import { firstWrong, termsIn, type Equation, type Term } from './terms.ts';

const IDEAS: Readonly<Record<Method, readonly [title: string, idea: string]>> = {
  barrett: ['Barrett’s formula', 'Estimate how many q fit into a·b, and take them away.'],
  montgomery: ['Montgomery’s formula', 'Make the product divisible by R with a multiple of q, then divide.'],
  plantard: ['Plantard’s formula', 'One short product says what fraction of q the answer is.'],
  fraction: ['Through a fraction', 'Two short products say what fraction of q the answer is.'],
  folding: ['Reduction by folding', 'Modulo q, the product’s high bits are worth something small.'],
};

/** The one that the last instruction worked on, if that was in the multiplication. */
function litEquation({ equations, site }: Multiplication, position: number): Equation | undefined {
  return position > site.start.position ? equations.find(({ term }) => term.position >= position) : undefined;
}

function progressOf({ result }: Multiplication, lit: Equation | undefined, position: number, write: WriteTerm): string {
  if (position >= result.position) return `The result, ${write(result)}, is congruent to a·b.`;
  if (!lit) return 'Choose a line to go to where it is computed.';
  const { term } = lit;
  return term.position === position
    ? `Now ${term.symbol} is ${write(term)}.`
    : `The code is working out ${term.symbol}.`;
}

interface PartProps extends Placed {
  readonly position: number;
  readonly wrong?: Term;
  readonly isSubject: boolean;
}

function Part({ part, x, y, width, position, wrong, isSubject }: PartProps): React.JSX.Element {
  const write = useWriteTerm();
  const middle = x + width / 2;
  if (typeof part === 'string')
    return (
      <text className="sign" x={middle} y={y + TILE_HEIGHT / 2}>
        {part === '·' ? '×' : part}
      </text>
    );
  const isKnown = part.position <= position;
  return (
    <g className={`tile ${stateOf(isKnown, part === wrong)} ${isSubject ? 'subject' : ''}`} data-role={part.role}>
      <rect x={x} y={y} width={width} height={TILE_HEIGHT} rx={6} />
      <text className="symbol" x={middle} y={y + 10}>
        {part === wrong ? `✗ ${part.symbol}` : part.symbol}
      </text>
      <text className="value" x={middle} y={y + 25}>
        {isKnown ? write(part) : '?'}
      </text>
    </g>
  );
}

/** A method's equations with the machine's numbers in them. The one being worked out is lit. */
export default function FormulaPicture({ side, onSeek }: PictureProps): React.JSX.Element {
  const [multiplication, write] = [useMultiplication(side), useWriteTerm()];
  if (!multiplication) return <Unexplained />;
  const { position } = side;
  const { method, equations } = multiplication;
  const [title, idea] = IDEAS[method];
  const lit = litEquation(multiplication, position);
  const wrong = firstWrong(termsIn(equations), position);
  const caption = `${idea} ${progressOf(multiplication, lit, position, write)}`;
  const heightAt = (width: number): number =>
    layOut(equations, write, width).reduce((sum, { height }) => sum + height, 0);
  return (
    <MultiplicationFigure side={side} title={title} caption={caption} wrong={wrong} height={heightAt}>
      {(width) =>
        layOut(equations, write, width).map(({ equation, y, height, parts }, row) => (
          <SeekTarget
            key={row}
            className="equation"
            data-term={equation.term.symbol}
            aria-current={equation === lit ? 'step' : undefined}
            transform={`translate(0 ${y})`}
            label={`${equation.purpose}: ${equation.term.symbol}`}
            onSeek={() => onSeek(equation.term.position)}
          >
            <rect className="backdrop" width={width} height={height - 2} rx={8} />
            <text className="purpose" x={INSET} y={10}>
              {equation === lit ? `▸ ${equation.purpose}` : equation.purpose}
            </text>
            {parts.map((placed, index) => (
              <Part key={index} {...placed} position={position} wrong={wrong} isSubject={index === 0} />
            ))}
          </SeekTarget>
        ))
      }
    </MultiplicationFigure>
  );
}
