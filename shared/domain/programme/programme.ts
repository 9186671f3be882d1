import type { Calendar } from '../calendar.ts';
import { DEFAULT_READING, type ReadingSettings } from './reading.ts';
import { DEFAULT_SCORING, type ScoringSettings } from './scoring.ts';

/** One evaluation scheme, with every default filled in. */
export interface Programme extends ReadingSettings, ScoringSettings {
  name: string;
  calendar?: Calendar;
}

export const DEFAULT_PROGRAMME: Programme = { name: 'default', ...DEFAULT_READING, ...DEFAULT_SCORING };
