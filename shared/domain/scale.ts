import { nameKey } from './common/names.ts';

export interface Scale {
  min: number;
  max: number;
}

/** A grade starts at `from` percent of the rating's scale. */
export interface Band {
  grade: string;
  from: number;
}

export function scaleText({ min, max }: Scale): string {
  return `${min} to ${max}`;
}

export const isSameScale = (a: Scale | null | undefined, b: Scale | null | undefined): boolean =>
  a?.min === b?.min && a?.max === b?.max;

/** The scales on which a programme first published. Later files cannot move them. */
export interface FixedScales {
  rating: Scale | null;
  indicators: { name: string; scale: Scale }[];
}

/** An indicator's fixed scale, or the rating's for a null name. */
export function fixedScale(fixed: FixedScales | undefined, name: string | null): Scale | undefined {
  if (name === null) return fixed?.rating ?? undefined;
  return fixed?.indicators.find((indicator) => nameKey(indicator.name) === nameKey(name))?.scale;
}
