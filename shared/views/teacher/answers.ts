/** The parts of a teacher's page that go question by question. */
import { MIN_GROUP } from '../../analysis/fairness/groups.ts';
import type { Point } from '../../analysis/feedback/advice.ts';
import type { PeerComparison } from '../../analysis/feedback/record.ts';
import { type Answers, isScored } from '../../analysis/feedback/sections.ts';
import type { TeacherPage } from '../../analysis/feedback/teacher-page.ts';
import { departmentText, joined } from '../common/format.ts';
import { type Content, html } from '../common/html.ts';
import { bullets, folded } from '../common/parts.ts';
import { note, part } from '../sheet/figures.ts';
import { questionTables } from '../sheet/questions.ts';
import { averageText, questionText, valueText } from '../sheet/words.ts';

const PEERS: Record<PeerComparison['peers'], { heading: string; who: string }> = {
  department: { heading: 'Department', who: 'the department’s teachers' },
  'small-departments': { heading: 'Others', who: 'the teachers outside the larger departments' },
  'large-departments': { heading: 'Others', who: 'the teachers of the larger departments' },
  everyone: { heading: 'All teachers', who: 'all teachers' },
};

const nounFor = ({ outcome }: TeacherPage) => (outcome.responses === null ? 'Indicator' : 'Question');

export function advicePart({ advice, comparisons }: TeacherPage): Content {
  const line = ({ question, department, value, average }: Point) =>
    html`<b>${questionText(question)}</b>: ${valueText(value, question.scale)}${comparisons.length > 1 && department && ` in ${departmentText(department)}`}, against an average of ${averageText(average, question.scale)}`;
  const list = (title: string, points: Point[]) => points.length > 0 && part(title, bullets(points.map(line)));
  if (advice.strengths.length + advice.improvements.length === 0) return null;
  return html`<div class="pair">${list('Strengths', advice.strengths)}${list('Worth a look', advice.improvements)}</div>
${note(advice.improvements.length > 0 && 'Better results on these tend to go with a better score. They are places to look, not causes: you know your work best.')}`;
}

function tables(page: TeacherPage, answers: (Answers | null)[], { averages, peers }: PeerComparison): Content {
  const rows = page.questions.flatMap((question, q) => {
    const own = answers[q];
    return own ? { question, value: own.mean, reference: averages[q], answers: own } : [];
  });
  return questionTables(rows, { question: nounFor(page), value: 'You', reference: PEERS[peers].heading });
}

function peersText({ peers, department, answers, averages }: PeerComparison): string {
  const shown = averages.filter((_, q) => answers[q]);
  if (shown.every((average) => average === null)) {
    return `No averages are shown: with fewer than ${MIN_GROUP} teachers, or most of them alike, they could give away a colleague’s results.`;
  }
  const small = peers !== 'department' && department !== '' ? 'The department is too small to show on its own. ' : '';
  const hidden = shown.includes(null) ? ' A dash stands for one that could give away a colleague’s results.' : '';
  return `${small}You are compared with the rounded average of ${PEERS[peers].who} this term.${hidden}`;
}

export function questionsPart(page: TeacherPage): Content {
  const { comparisons, sections } = page;
  if (!comparisons.some(({ answers }) => answers.some(Boolean))) return null;
  const ofDepartment = (comparison: PeerComparison) => {
    const own = sections.filter((section) => isScored(section) && section.department === comparison.department);
    const together = own.length > 1 && `Your ${own.length} sections are averaged. `;
    const each = own.map(({ section, answers }) =>
      folded(`Section ${section} alone`, tables(page, answers, comparison)),
    );
    return html`${comparisons.length > 1 && html`<h3>In ${departmentText(comparison.department) || 'no named department'}</h3>`}
${note([together, peersText(comparison)])}${tables(page, comparison.answers, comparison)}${own.length > 1 && html`<div class="on-screen">${each}</div>`}`;
  };
  return part(`${nounFor(page)} by ${nounFor(page).toLowerCase()}`, comparisons.map(ofDepartment));
}

export function commentsPart({ comments, sections }: TeacherPage): Content {
  if (comments.length === 0) return null;
  return part('What students wrote', [
    note('These are the comments that the office has released, in alphabetical order.'),
    comments.map(
      ({ section, question, texts }) =>
        html`<h3>${joined([sections.length > 1 && section, question])}</h3><ul class="comments">${texts.map((text) => html`<li>${text}</li>`)}</ul>`,
    ),
  ]);
}
