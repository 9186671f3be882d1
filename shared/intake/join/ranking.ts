/** What each of a term's sources is for. */
import { compareText } from '../../domain/common/collections.ts';
import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { matchQuestions } from '../../domain/programme/question.ts';
import { ratedByOf } from '../../domain/programme/rated-by.ts';
import type { Source } from '../../domain/programme/sources.ts';
import { splitRating } from '../values/pool.ts';
import { namesOf, readingOf } from './align.ts';

/** One source's files for a term, as one dataset. */
export interface SourceData {
  declared?: Source;
  files: string[];
  dataset: Dataset;
}

/** Whether most of its rows rest on enough students. Two observers' rows for one teacher also count as responses. */
export function isStudentSurvey({ dataset: { evaluations } }: SourceData, { minResponses }: Programme): boolean {
  const large = evaluations.filter(({ responses }) => responses !== null && responses >= minResponses);
  return 2 * large.length >= evaluations.length;
}

/**
 * The main sources, whose rows are the term's evaluations, and the others, which add to those rows. Where nothing
 * shows which is the survey, every source of indicators is a main one. The order does not depend on that of the files.
 */
export function rankSources(sources: readonly SourceData[], programme: Programme) {
  const hasSections = ({ dataset }: SourceData) => Number(dataset.evaluations.some(({ section }) => section));
  const sorted = sources.toSorted(
    (a, b) =>
      hasSections(b) - hasSections(a) ||
      b.dataset.evaluations.length - a.dataset.evaluations.length ||
      compareText(namesOf(a.dataset).join('\n'), namesOf(b.dataset).join('\n')) ||
      compareText(a.declared?.name ?? '', b.declared?.name ?? ''),
  );
  const measured = sorted.filter(({ dataset }) => dataset.indicators.length > 0);
  const undeclared = measured.filter(({ declared }) => !declared?.kind);
  const awaitsSurvey = programme.sources?.some(({ kind }) => kind === 'survey');
  const choices = [
    sorted.filter(({ declared }) => declared?.kind === 'survey'),
    undeclared.filter((source) => isStudentSurvey(source, programme)),
    // A survey may ask nothing but the students' overall rating.
    sorted.filter((source) => !source.declared?.kind && isRatedByStudents(source, programme)),
    undeclared.filter(({ dataset }) => readingOf(dataset).rows !== 'experts'),
    awaitsSurvey ? undeclared : measured,
  ];
  const main = choices.find((choice) => choice.length > 0) ?? [];
  return { main, others: sorted.filter((source) => !main.includes(source)) };
}

/** Whether its ratings are the students' own overall answers, going by the source itself. */
export function isRatedByStudents({ dataset }: SourceData, { minResponses }: Programme): boolean {
  const hasClass = dataset.evaluations.some(({ responses }) => responses !== null && responses >= minResponses);
  return hasClass && ratedByOf(dataset, {}) === 'students';
}

/** The source with its rating as one more indicator, if it is a number. */
function ratingAsIndicator(source: SourceData): SourceData {
  const { dataset } = source;
  const reading = readingOf(dataset);
  const name = dataset.columns.find(({ role }) => role === 'rating')?.column ?? 'overall';
  const evaluations = dataset.evaluations.map((evaluation) => {
    const [{ rating, ratingSpread = null, ratingCounts = null }, rest] = splitRating(evaluation);
    return {
      ...rest,
      rating: null,
      values: [...rest.values, typeof rating === 'number' ? rating : null],
      ...(rest.spread && { spread: [...rest.spread, ratingSpread] }),
      ...(rest.counts && { counts: [...rest.counts, ratingCounts] }),
    };
  });
  const use = dataset.rating?.kind === 'number' ? 'is an indicator' : 'is not used';
  const note = `The students' "${name}" ${use}, since a panel's ratings come in another file. If those are the students' too, set ratedBy: students in the programme file.`;
  return {
    ...source,
    dataset: {
      ...dataset,
      indicators: [
        ...dataset.indicators,
        { name, scale: dataset.rating?.kind === 'number' ? dataset.rating.scale : null },
      ],
      rating: null,
      evaluations,
      reading: {
        ...reading,
        indicators: [...reading.indicators, reading.rating],
        rating: {},
        notes: [...reading.notes, note],
      },
    },
  };
}

/** Students' overall answers and a panel's ratings are never mixed: beside a panel's, the students' are an indicator. */
export function withOneKindOfRating(sources: readonly SourceData[], programme: Programme): SourceData[] {
  const hasPanel =
    programme.sources?.some(({ kind }) => kind === 'ratings') ||
    sources.some((source) => source.dataset.rating && !isRatedByStudents(source, programme));
  if (!hasPanel || programme.ratedBy === 'students') return [...sources];
  const isStudents = (source: SourceData) =>
    source.declared?.kind !== 'ratings' &&
    isRatedByStudents(source, programme) &&
    (programme.ratedBy !== 'panel' ||
      readingOf(source.dataset).rows === 'responses' ||
      source.declared?.kind === 'survey');
  return sources.map((source) => (isStudents(source) ? ratingAsIndicator(source) : source));
}

/** Where declared sources share a header, the later ones' indicator takes its source's name in front. */
export function withDistinctIndicators(sources: readonly SourceData[]): SourceData[] {
  const taken: string[] = [];
  return sources.map((source) => {
    const clashes = matchQuestions(namesOf(source.dataset), taken);
    const prefix = source.declared?.name ?? 'other';
    const indicators = source.dataset.indicators.map((indicator, j) =>
      clashes[j] < 0 ? indicator : { name: `${prefix} ${indicator.name}`, scale: indicator.scale },
    );
    taken.push(...indicators.map(({ name }) => name));
    return { ...source, dataset: { ...source.dataset, indicators } };
  });
}
