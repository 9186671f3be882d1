import { whole } from '../../shared/domain/common/counts.ts';
import { html } from '../../shared/views/common/html.ts';
import { linkHere } from '../core/links.ts';
import { parameter, type Visit } from '../core/route.ts';

/** The part of a long list that the address asks for, and links to the rest. */
export function paged<Item>(visit: Pick<Visit, 'url'>, items: readonly Item[], size = 50) {
  const pages = Math.max(1, Math.ceil(items.length / size));
  const page = Math.min(pages, Math.max(1, Number.parseInt(parameter(visit, 'page') ?? '', 10) || 1));
  const [from, to] = [(page - 1) * size, Math.min(items.length, page * size)];
  const pager =
    pages > 1 &&
    html`<nav class="pager" aria-label="Pages">
${page > 1 && html`<a href="${linkHere(visit, { page: page - 1 })}" rel="prev">Previous</a>`}
<span>${whole(from + 1)}–${whole(to)} of ${whole(items.length)}</span>
${page < pages && html`<a href="${linkHere(visit, { page: page + 1 })}" rel="next">Next</a>`}</nav>`;
  return { shown: items.slice(from, to), pager };
}
