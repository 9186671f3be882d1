/** The version of everything that Lectern stores: table items, artifacts and run.json. */
export const FORMAT = 3;

const KNOWN_FORMATS: unknown[] = [1, 2, FORMAT];

export function checkFormat(format: unknown): void {
  if (!KNOWN_FORMATS.includes(format)) {
    throw new Error(`The state has format ${format}, and this release reads formats 1 to ${FORMAT}. Upgrade Lectern.`);
  }
}
