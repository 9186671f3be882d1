import type { Calendar } from '../calendar.ts';
import { DEFAULT_READING, type ReadingSettings } from './reading.ts';
import { DEFAULT_SCORING, type ScoringSettings } from './scoring.ts';
import type { SourceSettings } from './sources.ts';

/** One evaluation scheme, with every default filled in. */
export interface Programme extends ReadingSettings, SourceSettings, ScoringSettings {
  name: string;
  calendar?: Calendar;
}

export const DEFAULT_PROGRAMME: Programme = { name: 'default', ...DEFAULT_READING, ...DEFAULT_SCORING };
