import type { Dossier, QuestionHistory } from '../../analysis/feedback/dossier.ts';
import { chunks } from '../../domain/common/collections.ts';
import { isSameScale } from '../../domain/scale.ts';
import { NONE, termText } from '../common/format.ts';
import { type Content, type Html, html } from '../common/html.ts';
import { scrolling } from '../common/parts.ts';
import { aside, figureTable, note, part } from '../sheet/figures.ts';
import { axisFor, key, timeline } from '../sheet/marks.ts';
import { averageText, questionText, valueText } from '../sheet/words.ts';

/** As many as fit across a sheet of paper. */
const TERMS_PER_TABLE = 7;
/** Fewer make no line worth drawing. */
export const TERMS_FOR_A_CHART = 3;

export function termEnds({ terms }: Dossier): Html {
  return html`<span class="ends"><span>${terms[0].term}</span><span>${terms[terms.length - 1].term}</span></span>`;
}

function charts(dossier: Dossier): Content {
  const marksOf = ({ points }: QuestionHistory) => points.map(({ value, average }) => ({ value, reference: average }));
  const panels = dossier.questions.flatMap((history) => {
    const { scale } = history.question;
    if (!scale) return [];
    const alike = dossier.questions.filter(({ question }) => isSameScale(question.scale, scale));
    const chart = timeline(axisFor(scale, alike.flatMap(marksOf)), marksOf(history), termEnds(dossier));
    return html`<div><h3>${questionText(history.question)}</h3>${chart}</div>`;
  });
  return (
    panels.length > 0 &&
    html`${key({ own: 'This teacher', reference: 'Colleagues’ average' })}<div class="multiples" aria-hidden="true">${panels}</div>`
  );
}

function numbers({ terms, questions }: Dossier, positions: number[], noun: string): Content {
  const asked = questions.filter(({ points }) => positions.some((t) => points[t].value !== null));
  if (asked.length === 0) return null;
  const column = (t: number) => ({
    heading: termText(terms[t].term) || 'Value',
    kind: 'number' as const,
    cell: ({ question: { scale }, points }: QuestionHistory) => {
      const { value, average } = points[t];
      return value === null
        ? NONE
        : html`${valueText(value, scale)}${aside(average !== null && `(${averageText(average, scale)})`)}`;
    },
  });
  const table = figureTable(
    [{ heading: noun, cell: ({ question }) => questionText(question) }, ...positions.map(column)],
    asked,
  );
  return scrolling(`${noun}s from ${terms[positions[0]].term}`, table);
}

export function questionsOverTime(dossier: Dossier): Content {
  const { terms, questions, ordered, totals } = dossier;
  if (questions.length === 0) return null;
  const noun = totals.responses === null ? 'Indicator' : 'Question';
  const perTable = Math.ceil(terms.length / Math.ceil(terms.length / TERMS_PER_TABLE));
  return part(`Each ${noun.toLowerCase()}, term by term`, [
    ordered && terms.length >= TERMS_FOR_A_CHART && charts(dossier),
    note(
      'In brackets is the rounded average of colleagues in the same term, where there are enough of them: those of the department, or of several departments if it is small.',
    ),
    chunks([...terms.keys()], perTable).map((positions) => numbers(dossier, positions, noun)),
  ]);
}
