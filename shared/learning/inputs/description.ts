import type { RatingKind } from '../../domain/dataset.ts';
import type { RatedBy } from '../../domain/programme/scoring.ts';
import type { Band, Scale } from '../../domain/scale.ts';
import type { Direction } from './scaling.ts';

/**
 * How much students in one class disagree. A dispersion φ says that one student's answer has the variance
 * φ · (mean − min) · (max − mean), which is φ times the most that a class with that mean can have.
 */
export interface Sampling {
  /** The rating's dispersion, and each indicator's. */
  rating: number;
  indicators: number[];
  /** Between one student's answers to the indicators; null where the files hold only averages. */
  correlations: number[][] | null;
}

/** What every kind of model says about its inputs and its scores. */
export interface ModelDescription {
  indicators: string[];
  scales: (Scale | null)[];
  /** Null for an indicator of which no value is known to be better than another. */
  directions: (Direction | null)[];
  /** The scores' scale, or the grade words. */
  rating: RatingKind;
  bands: Band[];
  /** With `students`, a rated evaluation's score is its rating. */
  ratedBy: RatedBy | null;
  sampling: Sampling;
  /** What a reader should know about how the indicators were treated. */
  notes: string[];
}
