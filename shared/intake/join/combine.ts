import { compareComments } from '../../domain/comment.ts';
import { compareText, unique } from '../../domain/common/collections.ts';
import { nameKey, quoted, some } from '../../domain/common/names.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import type { Dataset, Evaluation, RatingKind, Reading } from '../../domain/dataset.ts';
import { matchQuestions } from '../../domain/programme/question.ts';
import { PAPER_BANDS, type ScoringSettings } from '../../domain/programme/scoring.ts';
import { fixedScale, type Scale, scaleText } from '../../domain/scale.ts';
import { declaredScale, type IntakeSettings } from '../programme/settings.ts';
import { MAX_GRADES, orderGrades, panelGrade } from '../values/grades.ts';
import { oneSpelling } from '../values/labels.ts';
import { inferScales } from '../values/scales.ts';
import { agreementOf } from './agreement.ts';
import { align, type Drop, namesOf, type Part } from './align.ts';
import { byTerm, conflictsOf, samplesOfParts } from './conflicts.ts';
import { withhold } from './withhold.ts';

export type JoinSettings = IntakeSettings & Pick<ScoringSettings, 'fixedScales' | 'minResponseRate'>;

/**
 * A file with one response per teacher cannot be told from a file of averages. If the term's other files hold
 * responses and this one has only whole numbers, each of its rows is counted as one response.
 */
function countLoneResponses(parts: readonly Part[]): void {
  if (parts.length < 2) return;
  for (const [, shares] of byTerm(parts)) {
    if (!shares.some(({ reading }) => reading.rows === 'responses')) continue;
    for (const { evaluations, reading } of shares) {
      const isSingle = ({ responses, values }: Evaluation) =>
        responses === null && values.every((value) => (value ?? 0) % 1 === 0);
      if (reading.rows !== 'evaluations' || !evaluations.every(isSingle)) continue;
      for (const one of evaluations) {
        Object.assign(one, {
          responses: Number(one.values.some((value) => value !== null)),
          spread: one.values.map(() => null),
          counts: one.values.map((value) => (value === null ? null : [value, 1])),
          ...(typeof one.rating === 'number' && {
            ratingResponses: 1,
            ratingSpread: null,
            ratingCounts: [one.rating, 1],
          }),
        });
      }
    }
  }
}

function spellLabelsAlike(evaluations: readonly Evaluation[], attributes: readonly string[]): void {
  const spell = (read: (evaluation: Evaluation) => string) => oneSpelling(unique(evaluations.map(read)));
  const department = spell((one) => one.department);
  const spellings = attributes.map((_, j) => spell((one) => one.attributes[j]));
  for (const one of evaluations) {
    one.department = department(one.department);
    one.attributes = one.attributes.map((value, j) => spellings[j](value));
  }
}

/** Gives grade words their order and one spelling each, and each panel its grade. */
function settleGrades(evaluations: readonly Evaluation[], settings: IntakeSettings, notes: string[]): RatingKind {
  const rated = evaluations.filter(({ rating }) => rating !== null);
  const words = unique(rated.flatMap(({ rating, panel }) => (panel ?? [rating]).map(String)));
  const { grades, spell, isOrdered } = orderGrades(words, settings);
  if (!isOrdered && grades.length > MAX_GRADES)
    throw new Rejection(`the ratings use more than ${MAX_GRADES} grade words`);
  for (const one of rated) {
    const panel = one.panel?.map((word) => spell(String(word)));
    Object.assign(one, panel ? { panel, rating: panelGrade(panel, grades) } : { rating: spell(String(one.rating)) });
  }
  if (!isOrdered) {
    notes.push(
      `The ratings ${quoted(grades, MAX_GRADES)} have no known order, so they are treated as categories: each evaluation gets a predicted word, and no score. If they have an order, list them, worst first, under grades in the programme file.`,
    );
  }
  return { kind: 'grade', grades, ...(!isOrdered && { unordered: true }) };
}

function scaleNote(inferred: { name: string; scale: Scale }[]): string[] {
  const groups = [...Map.groupBy(inferred, ({ scale }) => scaleText(scale))];
  if (groups.length === 0) return [];
  if (groups.length === 1) {
    return [`Going by the values, the scale is ${groups[0][0]}. If it is not, declare scale in the programme file.`];
  }
  const listed = groups.map(
    ([scale, columns]) =>
      `${scale} for ${some(
        columns.map(({ name }) => name),
        3,
      )}`,
  );
  return [
    `Going by the values, the scale is ${listed.join('; ')}. If it is not, declare scale, scales or ratingScale in the programme file.`,
  ];
}

/** What the drops say beside their evaluations, as one. */
export function commonFields(
  drops: readonly Drop[],
): Pick<Dataset, 'columns' | 'answerCorrelations' | 'comments' | 'people'> {
  const datasets = drops.map(({ dataset }) => dataset);
  const roles = datasets.flatMap(({ columns }) => columns);
  const [answerCorrelations] = datasets
    .flatMap((dataset) => dataset.answerCorrelations ?? [])
    .sort((a, b) => b.degrees - a.degrees || compareText(a.names.join('\n'), b.names.join('\n')));
  const comments = datasets.flatMap((dataset) => dataset.comments ?? []).sort(compareComments);
  const people = datasets.flatMap((dataset) => dataset.people ?? []);
  return {
    columns: [...new Map(roles.map((role) => [`${nameKey(role.column)} ${role.role}`, role])).values()],
    ...(answerCorrelations && { answerCorrelations }),
    ...(comments.length > 0 && { comments }),
    ...(people.length > 0 && { people }),
  };
}

function labelsOf(names: string[], drops: readonly Drop[]): (string | undefined)[] {
  const perDrop = drops.map(({ dataset }) =>
    matchQuestions(names, namesOf(dataset)).map((at) => dataset.indicators[at]?.label),
  );
  return names.map((_, j) => perDrop.findLast((labels) => labels[j])?.[j]);
}

/**
 * Makes one dataset of drops that share no evaluation, and settles their scales, grades and spellings. With
 * `keepWithheld`, each evaluation stays withheld or not as it came.
 */
export function combine(
  drops: readonly Drop[],
  settings: JoinSettings,
  { keepWithheld = false } = {},
): { dataset: Dataset; parts: Part[] } {
  const { names, attributes, parts } = align(drops, settings);
  countLoneResponses(parts);
  const evaluations = parts.flatMap((part) => part.evaluations);
  evaluations.sort(
    (a, b) => compareText(a.term, b.term) || compareText(a.teacher, b.teacher) || compareText(a.section, b.section),
  );
  spellLabelsAlike(evaluations, attributes);
  const fileNotes = unique(parts.flatMap(({ reading }) => reading.notes));
  const notes = [...fileNotes, ...(keepWithheld ? [] : withhold(evaluations, settings))];
  const declared = [...names.map((name) => declaredScale(settings, name)), settings.ratingScale ?? settings.scale];
  const problems = conflictsOf(names, parts, declared);
  if (problems.length > 0) throw new Rejection(problems);

  const samples = samplesOfParts(names, parts);
  const known = [...names, null].map((name, j) => declared[j] ?? fixedScale(settings.fixedScales, name));
  const inferred = inferScales(samples);
  const scales = inferred.map((scale, j) => known[j] ?? scale);
  const guessed = inferred.flatMap((scale, j) =>
    scale && !known[j] && !samples[j].evidence.scale ? { name: samples[j].name, scale } : [],
  );
  notes.push(...scaleNote(guessed));
  const [given, scale] = [evaluations.find(({ rating }) => rating !== null)?.rating, scales[names.length]];
  const numeric = typeof given === 'number' && scale ? ({ kind: 'number', scale } as const) : null;
  const rating = typeof given === 'string' ? settleGrades(evaluations, settings, notes) : numeric;
  const agreement =
    rating && agreementOf(evaluations, rating, settings.bands.length > 0 ? settings.bands : PAPER_BANDS);
  const labels = labelsOf(names, drops);
  const indicators = names.map((name, j) => ({ name, ...(labels[j] && { label: labels[j] }), scale: scales[j] }));
  const reading: Reading = {
    ...(parts.find((part) => part.reading.rows === 'responses') ?? parts[0] ?? { reading: { rows: 'evaluations' } })
      .reading,
    indicators: names.map((_, j) => samples[j].evidence),
    rating: samples[names.length].evidence,
    notes: fileNotes,
  };
  const dataset = { indicators, rating, attributes, evaluations, notes, reading, ...commonFields(drops) };
  return { dataset: { ...dataset, ...(agreement && { agreement }) }, parts };
}
