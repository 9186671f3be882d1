import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, visit } from 'yaml';
import type { core } from 'zod';
import { Rejection } from '../../domain/common/rejection.ts';
import type { InputFile } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { programmeSchema } from './schema.ts';

const MAX_BYTES = 2 ** 20;
/** Room for an indicator tree of some thirty levels. */
const MAX_DEPTH = 100;

const EXPECTED: Record<string, string> = {
  string: 'must be a single value',
  array: 'must be a list, such as [a, b]',
  object: 'must be a set of "key: value" lines',
  record: 'must be a set of "key: value" lines',
};

/** Where the key or item at this path starts, or else the nearest one above it. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
    : document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, path.slice(0, -1));
}

function explain(issue: core.$ZodIssue): { path: PropertyKey[]; cause: string }[] {
  const nameOf = (path: PropertyKey[]) => path.filter((key) => typeof key === 'string').join('.') || 'the file';
  if (issue.code !== 'unrecognized_keys')
    return [{ path: issue.path, cause: `${nameOf(issue.path)} ${issue.message}` }];
  return issue.keys.map((key) => ({
    path: [...issue.path, key],
    cause: `${nameOf([...issue.path, key])} is not a known key; ${issue.message}`,
  }));
}

function wording(issue: core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_type') return issue.input === undefined ? 'is missing' : EXPECTED[issue.expected];
  if (issue.code !== 'unrecognized_keys') return undefined;
  return `the keys here are ${Object.keys((issue.inst as core.$ZodObject)._zod.def.shape).join(', ')}`;
}

function settingsOf(document: Document, file: string): unknown {
  // A key with nothing after it, as when all its lines are commented out, is a key left out.
  visit(document, {
    Pair: (_, { value }) =>
      isScalar(value) && value.type === 'PLAIN' && /^(|~|null)$/.test(String(value.value)) ? visit.REMOVE : undefined,
    Alias(_, alias, path) {
      if (!path.includes(alias.resolve(document) ?? alias)) return;
      throw new Rejection([{ file, cause: `*${alias.source} refers to itself` }]);
    },
    Collection(_, __, path) {
      if (path.length > MAX_DEPTH) throw new Rejection([{ file, cause: 'the keys are nested too deeply' }]);
    },
  });
  try {
    return document.toJS() || {};
  } catch (error) {
    throw new Rejection([{ file, cause: `this is not valid YAML: ${(error as Error).message}` }]);
  }
}

function textOf(bytes: Uint8Array, file: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true })
      .decode(bytes)
      .replace(/\r\r?\n|\r/g, '\n')
      .replaceAll('\u00a0', ' ');
  } catch {
    throw new Rejection([{ file, cause: 'a programme file must be text saved as UTF-8' }]);
  }
}

/** Reads a programme file and fills in the defaults. A problem's `row` is its line. */
export function readProgramme({ name: file, bytes }: InputFile): Programme {
  if (bytes.length > MAX_BYTES) throw new Rejection([{ file, cause: 'a programme file may have 1 MiB at most' }]);
  const lineCounter = new LineCounter();
  const options = { schema: 'failsafe', merge: true, lineCounter, prettyErrors: false, logLevel: 'error' } as const;
  const text = textOf(bytes, file);
  if (text.trim() === '') throw new Rejection([{ file, cause: 'the programme file is empty' }]);
  const document = parseDocument(text, options);
  const at = (offset: number, cause: string) => ({ file, row: lineCounter.linePos(offset).line, cause });
  if (document.errors.length > 0) {
    const tab = text.search(/^ *\t/m);
    if (tab >= 0) throw new Rejection([at(tab, 'this line is indented with a tab; YAML needs spaces')]);
    throw new Rejection(document.errors.map(({ pos, message }) => at(pos[0], `this is not valid YAML: ${message}`)));
  }
  const result = programmeSchema.safeParse(settingsOf(document, file), { error: wording });
  if (result.success) return result.data;
  const problems = result.error.issues.flatMap(explain).map(({ path, cause }) => at(offsetOf(document, path), cause));
  throw new Rejection(problems.sort((a, b) => a.row - b.row));
}
