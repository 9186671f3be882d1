import { compareText } from '../../domain/common/collections.ts';
import { roundScore } from '../../domain/rating.ts';
import type { Scale } from '../../domain/scale.ts';
import type { Standing } from '../../domain/standing.ts';
import { teacherKey } from '../../domain/teacher.ts';
import { tQuantile } from '../../numerics/distributions.ts';
import { clamp, sum } from '../../numerics/stats.ts';
import { LevelFilter } from './level-filter.ts';
import { expectationUnder, leastDifference, responsesOf, type StandingModel } from './model.ts';
import type { ScoredSection, TermSections } from './section.ts';

/** Chance alone calls for a change in 8% of terms, which leaves room under one in ten for estimated variances. */
const CHANGE_PROBABILITY = 0.96;
const INTERVAL_PROBABILITY = 0.95;
/** In `expected`, each term's classes weigh this much against the next term's. */
const CLASS_DISCOUNT = 0.9;

/** One teacher's sections in one term, with that term's position in the history. */
interface OwnTerm extends TermSections {
  time: number;
}

type Estimate = Pick<Standing, 'standing' | 'low' | 'high' | 'expected' | 'comparison' | 'change'>;

function weightedMean<Item>(items: Item[], weight: (item: Item) => number, value: (item: Item) => number): number {
  return sum(items.map((item) => weight(item) * value(item))) / sum(items.map(weight));
}

const byResponses = ({ responses }: ScoredSection) => responses || 1;

function evidenceOf(record: OwnTerm[]): Omit<Standing, keyof Estimate> {
  const all = record.flatMap(({ sections }) => sections);
  const { term, sections } = record[record.length - 1];
  const [[department]] = [...Map.groupBy(sections, (section) => section.department)].sort(
    ([a, ofA], [b, ofB]) => sum(ofB.map(byResponses)) - sum(ofA.map(byResponses)) || compareText(a, b),
  );
  const counts = all.flatMap(({ responses }) => responses ?? []);
  const responses = counts.length > 0 ? sum(counts) : null;
  return { teacher: sections[0].teacher, term, department, terms: record.length, sections: all.length, responses };
}

/** With nobody to compare with, a standing is the teacher's own mean. */
function ownMean(record: OwnTerm[], scale: Scale): Estimate {
  const sections = record.flatMap((entry) => entry.sections);
  const standing = roundScore(
    weightedMean(sections, byResponses, ({ score }) => score),
    scale,
  );
  return { standing, low: null, high: null, expected: null, comparison: null, change: null };
}

function estimatorFor(model: StandingModel): (record: OwnTerm[]) => Estimate {
  const { variances, scale } = model;
  const expectationOf = expectationUnder(model);
  const termEffects = new Map(model.terms.map(({ term, effect }) => [term, effect]));
  const [intervalT, changeT] = [INTERVAL_PROBABILITY, CHANGE_PROBABILITY].map((p) => tQuantile(p, model.teachers - 2));
  const precisionOf = (section: ScoredSection) =>
    1 / (variances.section + variances.response / responsesOf(model, section));
  const levelOf = (sections: ScoredSection[]) => weightedMean(sections, precisionOf, ({ score }) => score);
  const shown = (value: number) => roundScore(clamp(value, scale.min, scale.max), scale);
  const leastShown = leastDifference(scale);
  const filter = new LevelFilter(variances);

  /** The last term's surprise counts only if the scores themselves moved that way, by half as much as is needed. */
  function changeIn(record: OwnTerm[], surprise: number): Standing['change'] {
    if (record.length < 2 || !model.isOrderKnown) return null;
    const margin = Math.max(changeT * Math.sqrt(filter.forecastVariance), leastShown);
    const earlier = record.slice(0, -1).flatMap(({ sections }) => sections);
    const moved = levelOf(record[record.length - 1].sections) - levelOf(earlier);
    if (Math.abs(surprise) <= margin || moved * Math.sign(surprise) <= margin / 2) return 'steady';
    return surprise > 0 ? 'higher' : 'lower';
  }

  return (record) => {
    const now = record[record.length - 1].time;
    const classes: { weight: number; expected: number; variance: number }[] = [];
    let [constant, drift, surprise, ownShare] = [0, 0, 0, 0];
    filter.restart();
    record.forEach(({ term, time, sections }, i) => {
      const weight = model.isOrderKnown ? CLASS_DISCOUNT ** (now - time) : 1;
      const residual = weightedMean(sections, precisionOf, (section) => {
        const { expected, variance } = expectationOf(section);
        classes.push({ weight, expected, variance });
        return section.score - expected - (termEffects.get(term) ?? 0);
      });
      filter.observe(i > 0 ? time - record[i - 1].time : 1, sum(sections.map(precisionOf)));
      surprise = residual - constant - filter.decay * drift;
      constant += filter.constantGain * surprise;
      drift = filter.decay * drift + filter.driftGain * surprise;
      ownShare += (filter.constantGain + filter.driftGain) * (1 - ownShare);
    });

    const overClasses = (name: 'expected' | 'variance') =>
      weightedMean(
        classes,
        ({ weight }) => weight,
        (one) => one[name],
      );
    const [level, expected] = [constant + drift, overClasses('expected')];
    // An error in what is expected passes into the standing as far as that is borrowed, and into the level as far as it is not.
    const marginWith = (share: number) =>
      intervalT * Math.sqrt(filter.levelVariance + share ** 2 * overClasses('variance'));
    const margin = marginWith(1 - ownShare);
    const [low, high, usual] = [expected + level - margin, expected + level + margin, expected].map(shown);
    const isClear = Math.abs(level) > Math.max(marginWith(ownShare), leastShown) && (usual < low || usual > high);
    return {
      standing: shown(expected + level),
      low,
      high,
      expected: usual,
      comparison: isClear ? (level > 0 ? 'above' : 'below') : 'in line',
      change: changeIn(record, surprise),
    };
  };
}

/**
 * A row for each teacher in the last term of `history`, which is oldest first and has an entry for every term.
 * A row depends only on the model and on that teacher's sections, so `history` may hold one teacher alone.
 */
export function standingsOf(history: TermSections[], model: StandingModel | null, scale: Scale): Standing[] {
  const records = new Map(history.at(-1)?.sections.map(({ teacher }) => [teacherKey(teacher), [] as OwnTerm[]]));
  history.forEach(({ term, sections }, time) => {
    for (const section of sections) {
      const record = records.get(teacherKey(section.teacher));
      const last = record?.at(-1);
      if (last?.time === time) last.sections.push(section);
      else record?.push({ term, time, sections: [section] });
    }
  });
  const estimate = model ? estimatorFor(model) : (record: OwnTerm[]) => ownMean(record, scale);
  return Array.from(records.values(), (record) => ({ ...evidenceOf(record), ...estimate(record) })).sort((a, b) =>
    compareText(a.teacher, b.teacher),
  );
}
