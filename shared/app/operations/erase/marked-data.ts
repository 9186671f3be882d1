/** Finds a person's data in any stored value, by the marks in its schema. */
// Using zod's `core` namespace as a value would put all of it, locales too, into every command's bundle.
import { $ZodType, type $ZodTypes, safeParse } from 'zod/v4/core';
import type { Subject } from '../../../intake/erase/subject.ts';
import { freeText, teacherId } from '../../../store/schemas/kind.ts';

/** Stands for a value that is the person's as a whole. */
export const THEIRS = Symbol('theirs');

export type Eraser = Pick<Subject, 'without' | 'redact'>;

/** Returns the very same value if nothing in it changes. */
type Visit = (value: unknown, eraser: Eraser) => unknown;

type Schema = $ZodType;

const definitionOf = (schema: Schema) => (schema as $ZodTypes)._zod.def;

function isTeacherId(schema: Schema): boolean {
  const definition = definitionOf(schema);
  return schema === teacherId || ('innerType' in definition && isTeacherId(definition.innerType));
}

function objectVisitor(shape: Readonly<Record<string, Schema>>): Visit | undefined {
  const fields = Object.entries(shape).flatMap(([name, field]) => {
    const visit = visitorOf(field);
    return visit ? { name, visit } : [];
  });
  if (fields.length === 0) return undefined;
  return (value, eraser) => {
    let result = value as Record<string, unknown>;
    for (const { name, visit } of fields) {
      const field = visit(result[name], eraser);
      if (field === THEIRS) return THEIRS;
      if (field === result[name]) continue;
      result = { ...result, [name]: field };
      if (field === undefined) delete result[name];
    }
    return result;
  };
}

function arrayVisitor(element: Schema): Visit | undefined {
  const visit = visitorOf(element);
  if (!visit) return undefined;
  return (value, eraser) => {
    const items = value as unknown[];
    const visited = items.map((item) => visit(item, eraser));
    return visited.every((item, i) => item === items[i]) ? items : visited.filter((item) => item !== THEIRS);
  };
}

/** An optional part that is the person's goes, and leaves what holds it. An optional id still marks its holder. */
function optionalVisitor(inner: Schema, absent: null | undefined): Visit | undefined {
  const visit = visitorOf(inner);
  if (!visit) return undefined;
  const isId = isTeacherId(inner);
  return (value, eraser) => {
    const result = value === undefined || value === null ? value : visit(value, eraser);
    return result === THEIRS && !isId ? absent : result;
  };
}

function unionVisitor(options: readonly Schema[]): Visit | undefined {
  const visits = options.map(visitorOf);
  if (!visits.some(Boolean)) return undefined;
  return (value, eraser) => {
    const visit = visits[options.findIndex((option) => safeParse(option, value).success)];
    return visit ? visit(value, eraser) : value;
  };
}

/** Undefined for a schema without marks, whose values are then not looked at. */
function visitorOf(schema: Schema): Visit | undefined {
  if (schema === teacherId) return (value, eraser) => eraser.without(value as string) ?? THEIRS;
  if (schema === freeText) return (value, eraser) => eraser.redact(value as string);
  const definition = definitionOf(schema);
  switch (definition.type) {
    case 'object':
      return objectVisitor(definition.shape);
    case 'array':
      return arrayVisitor(definition.element);
    case 'optional':
      return optionalVisitor(definition.innerType, undefined);
    case 'nullable':
      return optionalVisitor(definition.innerType, null);
    case 'union':
      return unionVisitor(definition.options);
  }
  const parts = Object.values(definition)
    .flat()
    .filter((part): part is Schema => part instanceof $ZodType);
  if (parts.some(visitorOf)) throw new Error(`Erasure cannot reach personal data inside a ${definition.type} schema.`);
  return undefined;
}

/** The content without the person: itself if they are not in it, and `THEIRS` if all of it is theirs. */
export function eraseMarked<Content>(schema: Schema, content: Content, eraser: Eraser): Content | typeof THEIRS {
  const visit = visitorOf(schema);
  return visit ? (visit(content, eraser) as Content | typeof THEIRS) : content;
}

/** Adds every teacher id in the content to `ids`. */
export function collectIds(schema: Schema, content: unknown, ids: Set<string>): void {
  const without = (id: string) => {
    ids.add(id);
    return id;
  };
  eraseMarked(schema, content, { without, redact: (text) => text });
}
