import { MIN_GROUP } from '../../analysis/fairness/groups.ts';
import type { DepartmentPack, PackTeacher } from '../../analysis/feedback/department-pack.ts';
import { counted, whole } from '../../domain/common/counts.ts';
import { scoreScale } from '../../domain/rating.ts';
import type { TeacherId } from '../../domain/teacher.ts';
import { departmentText, joined, listed, NONE, percent, termText } from '../common/format.ts';
import { type Content, html } from '../common/html.ts';
import { boundsText, onScale, scaleText, scoreMeaning } from '../common/score-text.ts';
import { type Sheet, sheet } from '../common/sheet.ts';
import { aside, cards, figureTable, note, part } from '../sheet/figures.ts';
import { axisEnds, axisFor, key, strip } from '../sheet/marks.ts';
import { questionTables } from '../sheet/questions.ts';
import { sectionRemarks } from '../sheet/sections.ts';
import { comparisonCell, STANDING_KEY, standingMark } from '../sheet/standing.ts';
import { averageText, breakText, outcomeText, responsesText, scoreOrigin, UNKNOWN_ORDER } from '../sheet/words.ts';

export interface PackSlots {
  /** Stands in the place of a teacher's name, which it is given, so that it can be made a link. */
  teacher?(teacher: TeacherId, name: string): Content;
}

type TrendRow = NonNullable<DepartmentPack['trend']>[number];

const OTHERS = 'Rest of the institution';

function summary(pack: DepartmentPack): Content {
  const { teachers, sections, responses, responseRate, othersResponseRate, figures, scoring } = pack;
  const scale = scoreScale(scoring.rating);
  const counts = (['in line', 'above', 'below'] as const).map(
    (side) => teachers.filter(({ standing }) => standing?.comparison === side).length,
  );
  const [inLine, above, below] = counts;
  const elsewhere = (figure: string | false) => figure && `${OTHERS}: ${figure}`;
  return html`<section class="summary">${cards([
    {
      title: 'Teachers',
      figure: whole(teachers.length),
      lines: [joined([counted(sections, 'section'), responses !== null && counted(responses, 'response')])],
    },
    typeof figures?.score === 'number' && {
      title: 'Average score',
      figure: averageText(figures.score, scale),
      unit: `on a scale of ${scaleText(scoring)}`,
      lines: [elsewhere(figures.othersScore !== null && averageText(figures.othersScore, scale))],
    },
    responseRate !== null && {
      title: 'Response rate',
      figure: percent(responseRate),
      lines: [elsewhere(othersResponseRate !== null && percent(othersResponseRate))],
    },
  ])}
${counts.some(Boolean) && html`<p>Against what is expected in similar classes, the standings are <b>${listed([`in line for ${counted(inLine, 'teacher')}`, `above for ${above || 'none'}`, `below for ${below || 'none'}`])}</b>.</p>`}
${note('Subjects differ in how they are rated, so a gap between departments is not by itself a gap in teaching.')}</section>`;
}

function teachersPart({ teachers, scoring }: DepartmentPack, slots: PackSlots): Content {
  const axis = axisFor(
    scoreScale(scoring.rating),
    teachers.map(({ standing }) => standingMark(standing)),
  );
  const isCompared = teachers.some(({ standing }) => standing?.comparison);
  const table = figureTable<PackTeacher>(
    [
      {
        heading: 'Teacher',
        cell: ({ teacher, name, standing }) =>
          html`${slots.teacher?.(teacher, name || teacher) ?? (name || teacher)} <small>${joined([name && name !== teacher && teacher, standing && counted(standing.terms, 'term')])}</small>`,
      },
      teachers.some(({ outcome }) => outcome.responses !== null) && {
        heading: 'Responses',
        kind: 'number',
        cell: ({ outcome }) => responsesText(outcome.responses, outcome.responseRate),
      },
      {
        heading: 'This term',
        kind: 'number',
        cell: ({ outcome }) => (outcome.sections > 0 ? outcomeText(outcome, scoring) : NONE),
      },
      teachers.some(({ standing }) => standing) && {
        heading: 'Standing',
        kind: 'number',
        cell: ({ standing }) =>
          standing
            ? html`<b>${onScale(standing.standing, scoring)}</b> <small>${boundsText(standing, scoring)}</small>`
            : NONE,
      },
      isCompared && {
        heading: 'Expected',
        kind: 'number',
        cell: ({ standing }) => onScale(standing?.expected ?? null, scoring),
      },
      isCompared && {
        heading: 'Comparison',
        kind: 'status',
        cell: ({ standing }) => comparisonCell(standing, 'this term'),
      },
      isCompared && {
        heading: axisEnds(axis),
        kind: 'drawing',
        cell: ({ standing }) => standing && strip(axis, standingMark(standing)),
      },
    ],
    teachers,
    {
      narrow: 'stack',
      remark: ({ remarked }) =>
        remarked.map(
          (own) =>
            html`<div class="of-section">${own.section && html`<span>${own.section}</span>`}<div>${sectionRemarks(own, 'The teacher’s')}</div></div>`,
        ),
    },
  );
  return part('Teachers', [
    note([
      'In alphabetical order. A standing pools all of a teacher’s sections so far, in any department. Compare it with what is expected in their own classes, and do not rank teachers by it. ',
      scoreMeaning(scoring),
    ]),
    isCompared && STANDING_KEY,
    table,
  ]);
}

function questionsPart({ questions, responses }: DepartmentPack): Content {
  if (questions.length === 0) return null;
  const noun = responses === null ? 'Indicator' : 'Question';
  const rows = questions
    .filter(({ average }) => average !== null)
    .map(({ question, average, others }) => ({ question, value: average, reference: others }));
  const left = questions.length - rows.length;
  const rule = `an average needs ${MIN_GROUP} teachers who are not nearly all alike`;
  return part(`${noun}s against the institution`, [
    note(
      rows.length === 0
        ? `None is shown: ${rule}.`
        : `Rounded averages, in which each teacher counts once.${left > 0 ? ` ${counted(left, noun.toLowerCase())} left out: ${rule}.` : ''}`,
    ),
    questionTables(rows, { question: noun, value: 'Department', reference: 'Others' }),
  ]);
}

function trendPart({ trend, scoring }: DepartmentPack): Content {
  if (!trend) return part('Over time', note(UNKNOWN_ORDER));
  const rows = trend.slice(
    Math.max(
      0,
      trend.findIndex(({ figures }) => figures),
    ),
  );
  if (rows.filter(({ figures }) => figures).length < 2) return null;
  const markOf = ({ figures }: TrendRow) => ({ value: figures?.score ?? null, reference: figures?.othersScore });
  const axis = axisFor(scoreScale(scoring.rating), rows.filter(({ onScale }) => onScale).map(markOf));
  const average = (value: number | null | undefined, row: TrendRow) =>
    averageText(value ?? null, scoreScale(row.scoring.rating));
  const table = figureTable<TrendRow>(
    [
      { heading: 'Term', cell: ({ term }) => term },
      {
        heading: 'Teachers',
        kind: 'number',
        cell: ({ figures }) => (figures ? whole(figures.teachers) : html`${aside(`under ${MIN_GROUP}`)}`),
      },
      rows.some(({ figures }) => figures?.responses) && {
        heading: 'Responses',
        kind: 'number',
        cell: ({ figures }) => responsesText(figures?.responses ?? null, figures?.responseRate ?? null),
      },
      { heading: 'Average score', kind: 'number', cell: (row) => html`<b>${average(row.figures?.score, row)}</b>` },
      { heading: 'Others', kind: 'number', cell: (row) => average(row.figures?.othersScore, row) },
      {
        heading: axisEnds(axis),
        kind: 'drawing',
        cell: (row) => row.figures && row.onScale && strip(axis, markOf(row)),
      },
    ],
    rows,
    { narrow: 'stack', remark: (row) => row !== rows[0] && row.break && html`<p>${breakText(row.break)}</p>` },
  );
  return part('Over time', [table, key({ own: 'Department', reference: OTHERS })]);
}

export function packPage(pack: DepartmentPack, slots: PackSlots = {}): Sheet {
  const { department, term, scoring } = pack;
  const name = departmentText(department);
  return sheet(joined([name, termText(term)]), { kind: 'For the department’s chair', name, details: termText(term) }, [
    summary(pack),
    teachersPart(pack, slots),
    questionsPart(pack),
    trendPart(pack),
    html`<footer>${note(`${scoreOrigin(scoring, pack.responses !== null)} No decision about a teacher should rest on these figures alone.`)}</footer>`,
  ]);
}
