import { compareText, unique } from '../../domain/common/collections.ts';
import { nameKey, quoted } from '../../domain/common/names.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import type { Dataset, Evaluation, RatingKind } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import type { Scale } from '../../domain/scale.ts';
import { scaleText } from '../../domain/scale.ts';
import { declaredScale, type IntakeSettings, intakeSettings } from '../programme/settings.ts';
import { MAX_GRADES, orderGrades, panelGrade } from '../values/grades.ts';
import { oneSpelling } from '../values/labels.ts';
import { inferScales } from '../values/scales.ts';
import { agreementOf } from './agreement.ts';
import { align, type Drop, type Part } from './align.ts';
import { byTerm, conflictsOf, samplesOfParts } from './conflicts.ts';
import { withhold } from './withhold.ts';

export interface Replacement {
  file: string;
  by: string;
  evaluations: number;
}

function evaluationKey({ term, teacher, section }: Evaluation): string {
  return `${term}\n${teacher}\n${section}`;
}

/** Each drop with only the evaluations that no newer one has. */
function keepNewest(drops: readonly Drop[]): { current: Drop[]; replaced: Replacement[] } {
  const newest = new Map(drops.flatMap((drop) => drop.dataset.evaluations.map((one) => [evaluationKey(one), drop])));
  const replaced: Replacement[] = [];
  const current = drops.map((drop) => {
    const lost = new Map<Drop, number>();
    const evaluations = drop.dataset.evaluations.filter((evaluation) => {
      const winner = newest.get(evaluationKey(evaluation)) ?? drop;
      if (winner !== drop) lost.set(winner, (lost.get(winner) ?? 0) + 1);
      return winner === drop;
    });
    for (const [{ name }, count] of lost) replaced.push({ file: drop.name, by: name, evaluations: count });
    return { name: drop.name, dataset: { ...drop.dataset, evaluations } };
  });
  return { current: current.filter(({ dataset }) => dataset.evaluations.length > 0), replaced };
}

/**
 * A file with one response per teacher cannot be told from a file of averages. If the term's other files hold
 * responses and this one has only whole numbers, each of its rows is counted as one response.
 */
function countLoneResponses(parts: readonly Part[]): void {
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
      `The order of the grades is unknown, so scores count them as ${quoted(grades, MAX_GRADES)}. List them, worst first, under grades in the programme file.`,
    );
  }
  return { kind: 'grade', grades };
}

function scaleNote(inferred: (Scale | null)[]): string[] {
  const scales = unique(inferred.flatMap((scale) => (scale ? [scaleText(scale)] : [])));
  if (scales.length === 0) return [];
  return [
    `Going by the values, the scale is ${scales.join(' or ')}. If it is not, declare scale in the programme file.`,
  ];
}

/** Makes one dataset of drops that share no evaluation, and settles their scales, grades and spellings. */
export function combine(drops: readonly Drop[], settings: IntakeSettings): { dataset: Dataset; parts: Part[] } {
  const { names, attributes, parts } = align(drops, settings);
  countLoneResponses(parts);
  const evaluations = parts.flatMap((part) => part.evaluations);
  evaluations.sort(
    (a, b) => compareText(a.term, b.term) || compareText(a.teacher, b.teacher) || compareText(a.section, b.section),
  );
  spellLabelsAlike(evaluations, attributes);
  const notes = [
    ...unique(parts.flatMap(({ reading }) => reading.notes)),
    ...withhold(evaluations, settings.minResponses),
  ];
  const declared = [...names.map((name) => declaredScale(settings, name)), settings.ratingScale ?? settings.scale];
  const problems = conflictsOf(names, parts, declared);
  if (problems.length > 0) throw new Rejection(problems);

  const samples = samplesOfParts(names, parts);
  const inferred = inferScales(samples);
  const scales = inferred.map((scale, j) => declared[j] ?? scale);
  notes.push(...scaleNote(inferred.filter((_, j) => !declared[j] && !samples[j].evidence.scale)));
  const [given, scale] = [evaluations.find(({ rating }) => rating !== null)?.rating, scales[names.length]];
  const numeric = typeof given === 'number' && scale ? ({ kind: 'number', scale } as const) : null;
  const rating = typeof given === 'string' ? settleGrades(evaluations, settings, notes) : numeric;
  const agreement = rating && agreementOf(evaluations, rating, settings.bands);
  const roles = drops.flatMap(({ dataset }) => dataset.columns);
  const columns = [...new Map(roles.map((role) => [`${nameKey(role.column)} ${role.role}`, role])).values()];
  const indicators = names.map((name, j) => ({ name, scale: scales[j] }));
  return {
    dataset: { indicators, rating, attributes, evaluations, columns, notes, ...(agreement && { agreement }) },
    parts,
  };
}

/** All of a programme's drops, oldest first, as one dataset. Where two hold the same evaluation, the newer wins. */
export function mergeDrops(
  drops: readonly Drop[],
  programme: Programme,
): { dataset: Dataset; replaced: Replacement[] } {
  const { current, replaced } = keepNewest(drops);
  return { dataset: combine(current, intakeSettings(programme)).dataset, replaced };
}
