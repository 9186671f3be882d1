import type { TeacherPage } from '../../analysis/feedback/teacher-page.ts';
import { unique } from '../../domain/common/collections.ts';
import { departmentText, joined, listed, termText } from '../common/format.ts';
import { type Content, html } from '../common/html.ts';
import { type Sheet, sheet } from '../common/sheet.ts';
import { aside, note, part } from '../sheet/figures.ts';
import { remarksOn, type SectionSlots, sectionsTable } from '../sheet/sections.ts';
import { trendTable } from '../sheet/trend.ts';
import { scoreOrigin, UNKNOWN_ORDER } from '../sheet/words.ts';
import { advicePart, commentsPart, questionsPart } from './answers.ts';
import { opening } from './opening.ts';

function sectionsPart({ sections, scoring, comparisons }: TeacherPage, slots: SectionSlots): Content {
  const table = sectionsTable(sections, {
    heading: 'Section',
    nameOf: ({ section, department }) =>
      html`${section || 'This term'}${aside(comparisons.length > 1 && departmentText(department))}`,
    scoringOf: () => scoring,
    remark: (own) => [
      remarksOn(own, 'Your'),
      slots.section?.({ teacher: own.teacher, term: own.term, section: own.section }),
    ],
  });
  return part(sections.length > 1 ? 'Your sections' : 'Your result', table);
}

function trendPart({ trend }: TeacherPage): Content {
  if (!trend) return part('Over time', note(UNKNOWN_ORDER));
  return trend.length > 1 && part('Over time', trendTable(trend, { drawn: true }));
}

export function teacherPage(page: TeacherPage, slots: SectionSlots = {}): Sheet {
  const { teacher, name, term, sections, scoring } = page;
  const departments = listed(
    unique(sections.map(({ department }) => department))
      .filter(Boolean)
      .map(departmentText),
  );
  const details = joined([name && name !== teacher && teacher, termText(term), departments]);
  return sheet(
    joined([`Evaluation of ${name || teacher}`, termText(term)]),
    { kind: 'Your evaluation', name: name || teacher, details },
    [
      opening(page),
      advicePart(page),
      sectionsPart(page, slots),
      questionsPart(page),
      trendPart(page),
      commentsPart(page),
      html`<footer>${note(`${scoreOrigin(scoring)} No decision about you should rest on these figures alone. If something looks wrong, ask the office to check it.`)}</footer>`,
    ],
  );
}
