import { DEFAULT_PROGRAMME } from '../../domain/programme/programme.ts';
import type { ReadingSettings } from '../../domain/programme/reading.ts';
import { type IntakeSettings, intakeSettings } from '../programme/settings.ts';

/** A programme in the making. Each guess and each remedy adds to it. */
export interface Draft {
  keys: Omit<ReadingSettings, 'minResponses'>;
  /** Columns that a run would take for indicators, with the reason to doubt each. */
  leftOut: Map<string, string>;
  /** What a person has to decide before the file can run. */
  unsettled: string[];
}

export function settingsOf({ keys, leftOut }: Draft): IntakeSettings {
  return intakeSettings({ ...DEFAULT_PROGRAMME, ...keys, columns: { ...keys.columns, ignore: [...leftOut.keys()] } });
}
