import type { RepliedSection } from '../../analysis/feedback/record.ts';
import type { TeacherPage } from '../../analysis/feedback/teacher-page.ts';
import { unique } from '../../domain/common/collections.ts';
import { departmentText, joined, listed, termText } from '../common/format.ts';
import { type Content, html } from '../common/html.ts';
import { type Sheet, sheet } from '../common/sheet.ts';
import { aside, note, part } from '../sheet/figures.ts';
import { type SectionSlots, sectionName, sectionRemarks, sectionsTable } from '../sheet/sections.ts';
import { trendTable } from '../sheet/trend.ts';
import { scoreOrigin, teacherText, UNKNOWN_ORDER } from '../sheet/words.ts';
import { advicePart, commentsPart, questionsPart } from './answers.ts';
import { opening } from './opening.ts';

function sectionsPart({ sections, scoring, comparisons }: TeacherPage, slots: SectionSlots): Content {
  const remark = (own: RepliedSection) => sectionRemarks(own, 'Your', slots);
  // The top of the page has all the figures of a lone evaluation that has no name of its own.
  if (sections.length === 1 && !sections[0].section) return html`<div class="remarks">${remark(sections[0])}</div>`;
  const table = sectionsTable(sections, {
    heading: 'Section',
    nameOf: (own) =>
      html`${sectionName(own) || 'Unnamed'}${aside(comparisons.length > 1 && departmentText(own.department))}`,
    scoringOf: () => scoring,
    remark,
  });
  return part(sections.length > 1 ? 'Your sections' : 'Your section', table);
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
    { kind: 'Your evaluation', name: teacherText(page), details },
    [
      opening(page),
      sectionsPart(page, slots),
      advicePart(page),
      questionsPart(page),
      trendPart(page),
      commentsPart(page),
      html`<footer>${note(
        `${scoreOrigin(
          scoring,
          sections.some(({ responses }) => responses !== null),
        )} No decision about you should rest on these figures alone. If something looks wrong, ask the office to check it.`,
      )}</footer>`,
    ],
  );
}
