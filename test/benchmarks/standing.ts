/** The mixed model's fit to Toronto's 21 terms, beside lme4's fit of the same model. */
import { fitStandingModel } from '../../shared/analysis/standing/fit.ts';
import { lme4Fit, sameModelFit, torontoHistory } from '../support/survey-history.ts';

/** The CPU seconds of a second call, as lme4 is timed. */
function secondsOf(work) {
  work();
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

const history = torontoHistory();
const theirs = lme4Fit().seconds;
const same = secondsOf(() => sameModelFit(history));
const own = secondsOf(() => fitStandingModel(history, { scale: { min: 1, max: 5 }, isOrderKnown: true }));
console.log(
  `lme4 ${theirs.toFixed(2)} s; the same model ${same.toFixed(2)} s (${(theirs / same).toFixed(1)}x); Lectern's own ${own.toFixed(2)} s`,
);
