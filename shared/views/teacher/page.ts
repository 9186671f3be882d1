import type { TeacherFindings } from '../../analysis/findings/teacher-findings.ts';
import { counted } from '../../domain/common/counts.ts';
import { UNDATED } from '../../domain/dataset.ts';
import { html, page } from '../common/html.ts';
import styles from '../generated/styles.ts';
import { advicePart, indicatorsPart } from './indicators.ts';
import { sectionsPart, trendPart, verdictPart } from './scores.ts';

export function teacherPage(view: TeacherFindings): string {
  const { teacher, term, department, sections, held, grading } = view;
  const origin =
    grading.kind === 'fce'
      ? 'The score is a weighted summary of your indicators, made in the same way for everyone. Its accuracy has not been measured against ratings.'
      : 'The score is the overall rating that indicators like yours tend to get, worked out in the same way for everyone.';
  const only = sections.length === 1 ? sections[0] : null;
  const details = [
    term !== UNDATED && term,
    department,
    only?.section && `section ${only.section}`,
    only?.responses && counted(only.responses, 'response'),
  ];
  const body = html`<header>
<p class="eyebrow">Your evaluation · confidential</p>
<h1>${teacher}</h1>
<p class="muted">${details.filter(Boolean).join(' · ')}</p>
</header>
<main>
${held && html`<p class="notice"><b>These results are held for review. They have not been published, and should not be used.</b></p>`}
${verdictPart(view)}${advicePart(view)}${indicatorsPart(view)}${sectionsPart(view)}${trendPart(view)}
</main>
<footer><p class="muted">${origin} It sees only what the indicators measure, and no decision about you should rest on it alone. If something here looks wrong, ask the office that sent it to check your data.</p></footer>`;
  return page(`Evaluation of ${teacher}`, styles.teacher, body);
}
