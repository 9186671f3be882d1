import { nameKey } from '../../domain/common/names.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { aliasesOf, headersOf, matchQuestions } from '../../domain/programme/question.ts';
import type { TreeNode } from '../../domain/programme/scoring.ts';
import type { Scale } from '../../domain/scale.ts';

function leavesOf({ name, children }: TreeNode): string[] {
  return children ? children.flatMap(leavesOf) : [name];
}

/** All of a programme that affects how a drop is read. Intake sees nothing else, so its hash can key a cache. */
export function intakeSettings(programme: Programme) {
  const { columns, header, fileName, headerPattern, skip, fillDown, repeatedRows, ignoreCase } = programme;
  const { scale, ratingScale, scales, bands, grades, likert, notApplicable, decimal, encoding } = programme;
  const { minResponses, tree, factors, questions, sources, crossListed, fixedScales, minResponseRate, ratedBy } =
    programme;
  return {
    columns,
    header,
    fileName,
    headerPattern,
    skip,
    fillDown,
    repeatedRows,
    ignoreCase,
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
    questions,
    sources,
    crossListed,
    fixedScales,
    minResponseRate,
    ratedBy,
    /** Columns that are indicators whatever their headers look like. */
    listed: columns.indicators ?? (tree ? leavesOf(tree) : []),
    /** The programme's spelling of indicators, which the dataset adopts. */
    spellings: [...(tree ? leavesOf(tree) : []), ...(columns.indicators ?? []), ...factors.keep, ...factors.drop],
  };
}

export type IntakeSettings = ReturnType<typeof intakeSettings>;

/** Every header of the questions that the programme describes. */
export function questionHeaders({ questions = [] }: IntakeSettings): string[] {
  return questions.flatMap(aliasesOf).map(({ header }) => header);
}

/** The keys of all headers that the programme gives a use. */
export function namedKeys(settings: IntakeSettings): Set<string> {
  const { ignore: _, ...used } = settings.columns;
  const named = [
    ...Object.values(used).flatMap((names) => names ?? []),
    ...settings.listed,
    ...questionHeaders(settings),
  ];
  return new Set(named.map(nameKey));
}

/** The columns whose cells, joined by a space, are the teacher's id. None if the programme names none. */
export function teacherHeaders({ columns }: IntakeSettings): string[] {
  return [columns.teacher ?? []].flat();
}

/** `indicator` may be any of a question's headers, under any numbering. */
export function declaredScale({ scale, scales = {}, questions }: IntakeSettings, indicator: string): Scale | undefined {
  const declared = Object.entries(scales);
  const isIt = (header: string) => matchQuestions([header], [indicator])[0] === 0;
  const own =
    declared.find(([name]) => nameKey(name) === nameKey(indicator)) ??
    declared.find(([name]) => headersOf(questions, name).some(isIt));
  return own?.[1] ?? scale;
}
