import { unique } from '../../domain/common/collections.ts';
import { quoted } from '../../domain/common/names.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import { type Dataset, type Evaluation, UNDATED } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { aliasesOf, matchQuestions } from '../../domain/programme/question.ts';
import type { Period, Question } from '../../domain/programme/sources.ts';
import { inTimeOrder, isOrderKnown, sameTerm, type Term } from '../../domain/term.ts';
import { uniteEvidence } from '../values/scales.ts';
import { type Drop, namesOf, readingOf, withColumns } from './align.ts';

function isWithin(term: Term, { from, until }: Period, programme: Programme): boolean {
  const isNoLater = (first: Term, second: Term) => {
    if (sameTerm(first, second)) return true;
    if (isOrderKnown([first, second], programme)) return inTimeOrder([first, second], programme)[0] === first;
    const advice = term === UNDATED ? "Name the file's term" : 'List both under calendar in the programme file';
    throw new Rejection(
      `questions has from or until, but it is not known whether "${first}" comes before "${second}". ${advice}.`,
    );
  };
  return (!from || isNoLater(from, term)) && (!until || isNoLater(term, until));
}

/** For each header, its question in this term; null if its question is not asked then; undefined if it has none. */
function questionsOf({ name, dataset }: Drop, term: Term, programme: Programme): (Question | null | undefined)[] {
  const headers = namesOf(dataset);
  const claims = (programme.questions ?? []).flatMap((question) =>
    aliasesOf(question).flatMap((alias) => {
      const [at] = matchQuestions([alias.header], headers);
      return at < 0
        ? []
        : { at, question, counts: isWithin(term, question, programme) && isWithin(term, alias, programme) };
    }),
  );
  return headers.map((header, at) => {
    const all = claims.filter((claim) => claim.at === at);
    const current = unique(all.filter(({ counts }) => counts).map(({ question }) => question));
    if (current.length <= 1) return current[0] ?? (all.length > 0 ? null : undefined);
    const cause = `in ${term} this header stands for both ${quoted(current.map(({ id }) => id))}; give its alias from and until in the programme file`;
    throw new Rejection([{ file: name, column: header, cause }]);
  });
}

/**
 * One term's share of a drop, with each indicator named by its question's id. A cumulative export may have a column
 * for each of a question's headers, as long as no row answers two of them differently.
 */
export function resolveQuestions(drop: Drop, term: Term, programme: Programme): Dataset {
  if (!programme.questions?.length) return drop.dataset;
  const { dataset } = drop;
  const questions = questionsOf(drop, term, programme);
  const headers = namesOf(dataset);
  const names = headers.map((header, at) => questions[at]?.id ?? header);
  const columns = [
    ...Map.groupBy(
      [...headers.keys()].filter((at) => questions[at] !== null),
      (at) => names[at],
    ).values(),
  ];
  const answeredAt = ({ values }: Evaluation, positions: number[]) => {
    if (positions.length === 1) return positions[0];
    const given = positions.filter((at) => values[at] !== null);
    if (given.every((at) => values[at] === values[given[0]])) return given[0] ?? -1;
    const cause = `${quoted(given.map((at) => headers[at]))} are the same question, "${names[given[0]]}", but a row answers them differently`;
    throw new Rejection([{ file: drop.name, cause }]);
  };
  const reading = readingOf(dataset);
  const unasked = headers.filter(
    (_, at) => questions[at] === null && dataset.evaluations.some(({ values }) => values[at] !== null),
  );
  const note = `Not used in ${term}, which is outside their from and until: ${quoted(unasked)}.`;
  const { answerCorrelations } = dataset;
  return {
    ...dataset,
    indicators: columns.map(([at]) => {
      const label = questions[at]?.label;
      return { ...dataset.indicators[at], name: names[at], ...(label && { label }) };
    }),
    evaluations: dataset.evaluations.map((one) =>
      withColumns(
        one,
        columns.map((positions) => answeredAt(one, positions)),
      ),
    ),
    reading: {
      ...reading,
      indicators: columns.map((positions) => uniteEvidence(positions.map((at) => reading.indicators[at] ?? {}))),
      notes: unasked.length > 0 ? [...reading.notes, note] : reading.notes,
    },
    ...(answerCorrelations && {
      answerCorrelations: {
        ...answerCorrelations,
        names: matchQuestions(answerCorrelations.names, headers).map(
          (at, j) => names[at] ?? answerCorrelations.names[j],
        ),
      },
    }),
  };
}

/** Says which of the indicators that the programme lists for this term are in none of its files. */
export function absentQuestionNotes(dataset: Dataset, listed: string[], term: Term, programme: Programme): string[] {
  const positions = matchQuestions(listed, namesOf(dataset));
  const isAsked = (name: string) => isWithin(term, programme.questions?.find(({ id }) => id === name) ?? {}, programme);
  const absent = listed.filter((name, j) => positions[j] < 0 && isAsked(name));
  return absent.length > 0 ? [`The programme lists ${quoted(absent)}, which no file of ${term} has.`] : [];
}
