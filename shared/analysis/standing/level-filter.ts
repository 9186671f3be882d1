/** The variances within one teacher's record. */
export interface TeacherVariances {
  /** Of the part of a teacher's level that never changes. */
  teacher: number;
  /** Of the part that drifts, as a first-order autoregression with this correlation from one term to the next. */
  drift: number;
  persistence: number;
  /** Of a good or bad term, which all its sections share. */
  teacherTerm: number;
  /** A section's own variance is `section + response / responses`. */
  section: number;
  response: number;
}

/**
 * The Kalman filter's covariances for one teacher's level, which is a constant plus a drifting part. They do not depend
 * on the scores, so the caller keeps the means, of as many series as it likes.
 */
export class LevelFilter {
  /** How much of the drifting part was left after the last gap. */
  decay = 1;
  /** The variance of the last term's mean around its forecast. */
  forecastVariance = 0;
  /** The shares of that forecast's error that go to the constant and to the drifting part. */
  constantGain = 0;
  driftGain = 0;

  readonly #variances: TeacherVariances;
  #constant = 0;
  #covariance = 0;
  #drift = 0;

  constructor(variances: TeacherVariances) {
    this.#variances = variances;
    this.restart();
  }

  /** Forgets the terms seen so far, to begin with another teacher. */
  restart(): void {
    this.#constant = this.#variances.teacher;
    this.#covariance = 0;
    this.#drift = this.#variances.drift;
  }

  /** Takes in a term, `gap` terms after the last one, whose sections' precisions add up to `precision`. */
  observe(gap: number, precision: number): void {
    const { drift, persistence, teacherTerm } = this.#variances;
    let decay = persistence;
    for (let term = 1; term < gap; term++) decay *= persistence;
    const covariance = decay * this.#covariance;
    const drifting = drift + decay * decay * (this.#drift - drift);
    const withConstant = this.#constant + covariance;
    const withDrift = covariance + drifting;
    this.decay = decay;
    this.forecastVariance = withConstant + withDrift + teacherTerm + 1 / precision;
    this.constantGain = withConstant / this.forecastVariance;
    this.driftGain = withDrift / this.forecastVariance;
    this.#constant -= this.constantGain * withConstant;
    this.#covariance = covariance - this.constantGain * withDrift;
    this.#drift = drifting - this.driftGain * withDrift;
  }

  /** The variance of the level around its estimate. */
  get levelVariance(): number {
    return this.#constant + 2 * this.#covariance + this.#drift;
  }
}
