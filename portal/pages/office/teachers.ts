/** Finding a teacher. The list is alphabetical and shows no figures, so that it cannot be read as a ranking. */
import { peopleOf } from '../../../shared/app/queries/roster.ts';
import { termScores } from '../../../shared/app/queries/terms.ts';
import { compareText, unique } from '../../../shared/domain/common/collections.ts';
import { counted } from '../../../shared/domain/common/counts.ts';
import { some, wordsOf } from '../../../shared/domain/common/names.ts';
import { teacherKey } from '../../../shared/domain/teacher.ts';
import { html } from '../../../shared/views/common/html.ts';
import { link } from '../../core/links.ts';
import { parameter, type Route, type Visit } from '../../core/route.ts';
import { badge, callout, heading, searchForm, select, table, textField } from '../../views/controls.ts';
import { paged } from '../../views/paging.ts';
import { publishedTerm, termName, visibleTerms } from '../common/lookup.ts';
import { exportLinks } from './exports.ts';

const withoutAccents = (text: string) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

async function teachersOf(visit: Visit) {
  const [scores, people] = await Promise.all([
    termScores(visit.store.artifacts, publishedTerm(visit)),
    peopleOf(visit.store, visit.state),
  ]);
  const roster = new Map(people.map((person) => [teacherKey(person.teacher), person]));
  return [...Map.groupBy(scores, ({ teacher }) => teacherKey(teacher))]
    .map(([key, own]) => ({
      teacher: own[0].teacher,
      name: roster.get(key)?.name || own[0].teacher,
      email: roster.get(key)?.email ?? '',
      departments: unique(own.map(({ department }) => department)).filter(Boolean),
      sections: own.map(({ section }) => section),
      withheld: own.filter(({ status }) => status !== 'scored').length,
    }))
    .sort((a, b) => compareText(withoutAccents(a.name), withoutAccents(b.name)));
}

export const teachersRoute: Route = {
  path: '/teachers',
  rule: 'office',
  async show(visit) {
    if (visit.terms.length === 0)
      return {
        title: 'Teachers',
        body: heading('Teachers', 'They appear here once a term has scores.'),
        tab: 'teachers',
      };
    const { term } = publishedTerm(visit);
    const [all, query] = [await teachersOf(visit), parameter(visit, 'q')];
    const words = wordsOf(withoutAccents(query ?? ''));
    const onlyUnlisted = parameter(visit, 'unlisted') !== undefined;
    const found = all.filter(({ teacher, name, email, departments, sections }) => {
      const text =
        words.length > 0 ? withoutAccents([teacher, name, email, ...departments, ...sections].join(' ')) : '';
      return words.every((word) => text.includes(word)) && !(onlyUnlisted && email);
    });
    const hasRoster = visit.state.rosters.length > 0;
    const { shown, pager } = paged(visit, found);
    const rows = shown.map(({ teacher, name, email, departments, sections, withheld }) => [
      html`<a href="${link(visit, '/teacher', { teacher, term })}">${name}</a>${name !== teacher && html` <span class="muted">${teacher}</span>`}`,
      some(departments, 3),
      `${sections.length}${withheld > 0 ? ` (${withheld} without a score)` : ''}`,
      hasRoster && (email || badge('Cannot sign in', 'warning')),
    ]);
    const columns = ['Teacher', 'Department', 'Evaluations', ...(hasRoster ? ['Email'] : [])];
    const unlisted = hasRoster && !onlyUnlisted ? all.filter(({ email }) => !email).length : 0;
    const search = searchForm(visit, [
      textField(visit, { name: 'q', label: 'Name, id, department or section', value: query }),
      select(
        'term',
        'Term',
        visibleTerms(visit)
          .toReversed()
          .map((one) => [one, termName(one)]),
        term,
      ),
    ]);
    const body = html`${heading('Teachers', `${counted(found.length, 'teacher')} in ${termName(term)}${found.length < all.length ? `, of ${all.length}` : ''}.`)}
${unlisted > 0 && callout(html`The roster has no email address for ${counted(unlisted, 'teacher')}. <a href="${link(visit, '/teachers', { term, unlisted: 'yes' })}">See who cannot sign in</a>`, 'warning')}
${search}${
  rows.length > 0
    ? table(
        columns,
        rows.map((row) => row.slice(0, columns.length)),
      )
    : html`<p>Nobody matches. Try fewer words, or another term.</p>`
}${pager}
<p>Export all terms. Scores: ${exportLinks(visit, 'all scores', { what: 'scores' })}. Standings: ${exportLinks(visit, 'all standings', { what: 'teachers' })}.</p>`;
    return { title: 'Teachers', body, tab: 'teachers', recorded: { action: 'viewed the list of teachers', term } };
  },
};
