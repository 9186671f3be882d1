/** The one authorization check. Every route names a rule, and a request that no rule allows is refused. */
import { type PublishedTerm, publishedTerms } from '../../shared/app/queries/terms.ts';
import { nameKey } from '../../shared/domain/common/names.ts';
import { sameTeacher } from '../../shared/domain/teacher.ts';
import type { ProgrammeState } from '../../shared/store/programme-state.ts';
import { hasRole, NO_ROLES, type Roles } from './roles.ts';

/** The parameters of an address that say whose results it asks for. Routes take them from here and nowhere else. */
export interface Target {
  teacher?: string;
  department?: string;
  term?: string;
  /** The office's preview: `teacher:<id>` or `chair:<department>`. */
  as?: string;
}

const isSelf = (roles: Roles, { teacher }: Target) =>
  roles.teacher !== undefined && teacher !== undefined && sameTeacher(roles.teacher, teacher);

const isChair = ({ chairs }: Roles, { department }: Target) =>
  department !== undefined && chairs.some((chaired) => nameKey(chaired) === nameKey(department));

const RULES = {
  'any role': hasRole,
  office: (roles) => roles.office,
  'office or registrar': (roles) => roles.office || roles.registrar,
  'that teacher': isSelf,
  'that teacher or office': (roles, target) => roles.office || isSelf(roles, target),
  'its chair or office': (roles, target) => roles.office || isChair(roles, target),
} satisfies Record<string, (roles: Roles, target: Target) => boolean>;

export type Rule = keyof typeof RULES;

export interface Grant {
  /** The roles that apply: in a preview, those of the person previewed. */
  roles: Roles;
  /** The only terms whose results may be shown, oldest first. */
  terms: PublishedTerm[];
}

function previewedRoles(as: string): Roles {
  const [, role, name] = /^(teacher|chair):(.+)$/s.exec(as) ?? [];
  if (role === 'teacher') return { ...NO_ROLES, teacher: name };
  return role === 'chair' ? { ...NO_ROLES, chairs: [name] } : NO_ROLES;
}

/** What the request may see, or undefined if it is refused. A preview changes nothing. */
export function authorize(
  request: { rule: Rule; roles: Roles; target: Target; changes: boolean },
  state: ProgrammeState,
): Grant | undefined {
  const { rule, target, changes } = request;
  if (target.as !== undefined && (!request.roles.office || changes)) return undefined;
  const roles = target.as === undefined ? request.roles : previewedRoles(target.as);
  if (!RULES[rule](roles, target)) return undefined;
  const terms = publishedTerms(state).filter(({ released }) => roles.office || released);
  if (!roles.office && target.term !== undefined && !terms.some(({ term }) => term === target.term)) return undefined;
  return { roles, terms };
}
