import type { Programme } from '../../domain/programme/programme.ts';
import type { Source, SourceSettings } from '../../domain/programme/sources.ts';

/** A pattern is held against the file's own name, and against as many of its folders as the pattern names. */
function matches(pattern: string, fileName: string): boolean {
  const expression = pattern.normalize().split('*').map(RegExp.escape).join('[^/]*');
  return new RegExp(`(^|/)${expression}$`, 'iu').test(fileName.normalize().replaceAll('\\', '/'));
}

/** The first of the programme's sources that claims a file of this name. */
export function declaredSource({ sources }: SourceSettings, fileName: string): Source | undefined {
  return sources?.find(({ files }) => files.some((pattern) => matches(pattern, fileName)));
}

/** The programme as it applies to one file: with the columns and the scale of the file's source. */
export function programmeForFile(programme: Programme, fileName: string): Programme {
  const source = declaredSource(programme, fileName);
  if (!source) return programme;
  const { scale, kind } = source;
  return {
    ...programme,
    columns: { ...programme.columns, ...source.columns },
    ...(scale && (kind === 'ratings' ? { ratingScale: scale } : { scale })),
  };
}
