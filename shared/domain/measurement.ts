/** What kind of number an indicator holds: a count, a rank, or an answer on the survey's scale. */
import { type Scale, scaleText } from './scale.ts';

const COUNT_HEADER = /^(number|num|no|count|total)[ ._]|[ _](count|total)$|数量?$/i;
const RANK_HEADER = /(^|[^a-z])(rank|ranking|rang)($|[^a-z])|排名|名次/i;
/** In words. A longer header is a question, such as "How would you rank this course". */
const LONGEST_RANK_HEADER = 4;
/** A shorter run of distinct whole numbers could be answers on a scale. */
const FEWEST_RANKS = 11;
const LONGEST_ANSWER_SCALE = 10;

export const hasCountHeader = (name: string): boolean => COUNT_HEADER.test(name);

/** By its header, or because its values are the places 1 to n, with few ties. */
export function isRank(name: string, values: readonly number[]): boolean {
  const header = name.replace(/([a-z])([A-Z])/g, '$1 $2');
  if (RANK_HEADER.test(header) && header.split(/[\s_]+/).length <= LONGEST_RANK_HEADER) return true;
  const arePlaces = values.every((value) => Number.isInteger(value) && value >= 1 && value <= values.length);
  return values.length >= FEWEST_RANKS && arePlaces && new Set(values).size >= 0.9 * values.length;
}

/** Whether each scale is one of the survey's own: the one that most indicators have, or a short scale of answers. */
export function onSurveyScale(scales: readonly (Scale | null)[]): boolean[] {
  const known = scales.filter((scale) => scale !== null);
  const groups = Map.groupBy(known, scaleText);
  const most = Math.max(...[...groups.values()].map((group) => group.length));
  return scales.map(
    (scale) =>
      scale !== null &&
      (groups.get(scaleText(scale))?.length === most || (scale.max > 1 && scale.max <= LONGEST_ANSWER_SCALE)),
  );
}
