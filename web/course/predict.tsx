import { createContext, use, type ReactNode } from 'react';
import { MarkedText } from './marked-text.tsx';
import { predictionKey, save, useProgress } from './progress.ts';

/** The id of the lesson on show. */
export const LessonContext = createContext('');

interface PredictProps {
  /** Unique in its lesson. */
  readonly id: string;
  readonly question: string;
  readonly choices: readonly string[];
  /** One of the choices. */
  readonly answer: string;
  /** The explanation and its figures, which stay hidden until the reader has chosen. */
  readonly children: ReactNode;
}

export function Predict({ id, question, choices, answer, children }: PredictProps): React.JSX.Element {
  const key = predictionKey(`${use(LessonContext)}/${id}`);
  const chosen = useProgress().records.get(key)?.text;
  if (!choices.includes(answer)) throw new Error(`The answer of the prediction "${id}" is not one of its choices.`);
  const verdict = chosen === answer ? `Yes: ${answer}.` : `You chose “${chosen}”. The answer is “${answer}”.`;
  return (
    <>
      <div className="remark predict" role="group" aria-label="Prediction">
        <strong>Predict</strong>
        <p>
          <MarkedText text={question} />
        </p>
        <div className="choices">
          {choices.map((choice) => (
            <button
              key={choice}
              aria-pressed={choice === chosen}
              aria-disabled={chosen !== undefined}
              data-answer={chosen !== undefined && choice === answer ? '' : undefined}
              onClick={() => save(key, (first) => first ?? { text: choice })}
            >
              {choice}
            </button>
          ))}
        </div>
        <p role="status">
          {chosen === undefined ? 'Choose one to see the answer. A wrong guess costs nothing.' : verdict}
        </p>
      </div>
      {chosen !== undefined && children}
    </>
  );
}
