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
