/** Addresses. Users' text goes in the query, where a slash or a dot in it means nothing. */
import type { Visit } from './route.ts';

export type Parameters = Record<string, string | number | undefined>;

export function withQuery(path: string, parameters: Parameters): string {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return query ? `${path}?${query}` : path;
}

export const programmePath = (programme: string, path = '') => `/p/${programme}${path}`;

/** A page of the visit's programme. A preview carries on, unless `as` is given. */
export function link({ programme, target }: Visit, path: string, parameters: Parameters = {}): string {
  return withQuery(programmePath(programme, path), { as: target.as, ...parameters });
}

/** The visit's own page, with some parameters changed, and without the message about the last action. */
export function linkHere({ url }: Pick<Visit, 'url'>, parameters: Parameters = {}): string {
  const query = new URLSearchParams(url.searchParams);
  for (const [name, value] of Object.entries({ done: undefined, ...parameters })) {
    if (value === undefined) query.delete(name);
    else query.set(name, String(value));
  }
  return query.size > 0 ? `${url.pathname}?${query}` : url.pathname;
}

/** The Content-Disposition that saves a response under this name. */
export function attachment(name: string): string {
  const safe = name.replace(/[^\p{L}\p{N}\p{M} ._-]/gu, '-');
  return `attachment; filename*=UTF-8''${encodeURIComponent(safe)}`;
}
