import { nameKey } from '../../domain/common/names.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import type { TreeNode } from '../../domain/programme/scoring.ts';
import type { Scale } from '../../domain/scale.ts';

function leavesOf({ name, children }: TreeNode): string[] {
  return children ? children.flatMap(leavesOf) : [name];
}

/** All of a programme that affects how a drop is read. Intake sees nothing else, so its hash can key a cache. */
export function intakeSettings(programme: Programme) {
  const { columns, scale, ratingScale, scales, bands, grades, likert, notApplicable, decimal, encoding } = programme;
  const { minResponses, tree, factors } = programme;
  return {
    columns,
    scale,
    ratingScale,
    scales,
    bands,
    grades,
    likert,
    notApplicable,
    decimal,
    encoding,
    minResponses,
    /** Columns that are indicators whatever their headers look like. */
    listed: columns.indicators ?? (tree ? leavesOf(tree) : []),
    /** The programme's spelling of indicators, which the dataset adopts. */
    spellings: [...(tree ? leavesOf(tree) : []), ...(columns.indicators ?? []), ...factors.keep, ...factors.drop],
  };
}

export type IntakeSettings = ReturnType<typeof intakeSettings>;

/** The keys of all headers that the programme gives a use. */
export function namedKeys({ columns: { ignore: _, ...used }, listed }: IntakeSettings): Set<string> {
  return new Set([...Object.values(used).flatMap((names) => names ?? []), ...listed].map(nameKey));
}

export function declaredScale({ scale, scales = {} }: IntakeSettings, indicator: string): Scale | undefined {
  const key = nameKey(indicator);
  return Object.entries(scales).find(([name]) => nameKey(name) === key)?.[1] ?? scale;
}
