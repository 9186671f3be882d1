import { mean } from '../../numerics/stats.ts';
import type { VarianceStructure } from './reml.ts';

/**
 * Variances as multiples of a section's own, near those of university surveys. They decide only what the data cannot,
 * as when everyone has one section: then a little under half of the differences between teachers counts as lasting.
 */
const USUAL = { teacher: 0.65, drift: 0.3, teacherTerm: 0.2, response: 8, department: 0.25, term: 0.05 };
const USUAL_PERSISTENCE = 0.9;
/** The prior's standard deviation, on the log scale: a factor of 12 either way is a plausible ratio. */
const PRIOR_DEVIATION = 1.5;
const TOLERANCE = 0.05;

/** The parameters are the logs of the variances' ratios to the usual ones, and the same for the persistence's odds. */
export function standingStructure(isOrderKnown: boolean): VarianceStructure {
  return {
    start: new Array(Object.keys(USUAL).length + 1).fill(0),
    tolerance: TOLERANCE,
    variancesAt(parameters) {
      const [teacher, drift, teacherTerm, response, department, term, odds] = parameters.map(Math.exp);
      const persistenceOdds = (odds * USUAL_PERSISTENCE) / (1 - USUAL_PERSISTENCE);
      return {
        teacher: teacher * USUAL.teacher,
        drift: drift * USUAL.drift,
        persistence: isOrderKnown ? persistenceOdds / (1 + persistenceOdds) : 1,
        teacherTerm: teacherTerm * USUAL.teacherTerm,
        section: 1,
        response: response * USUAL.response,
        department: department * USUAL.department,
        term: term * USUAL.term,
      };
    },
    penalty(parameters) {
      // The section's variance is the unit, but no more certain than the others, so the logs are centred on all of them.
      const logs = [0, ...parameters.slice(0, -1)];
      const centre = mean(logs);
      const deviations = [...logs.map((log) => log - centre), ...parameters.slice(-1)];
      return deviations.reduce((total, deviation) => total + (deviation / PRIOR_DEVIATION) ** 2, 0);
    },
  };
}
