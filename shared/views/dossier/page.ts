import type { Dossier } from '../../analysis/feedback/dossier.ts';
import type { RepliedSection } from '../../analysis/feedback/record.ts';
import { counted, whole } from '../../domain/common/counts.ts';
import { scoreScale } from '../../domain/rating.ts';
import { departmentText, joined, listed, percent, termsText, termText } from '../common/format.ts';
import { type Content, html } from '../common/html.ts';
import { bullets } from '../common/parts.ts';
import { scaleText, scoreMeaning } from '../common/score-text.ts';
import { type Sheet, sheet } from '../common/sheet.ts';
import { aside, type Card, cards, note, part } from '../sheet/figures.ts';
import { axisFor, timeline } from '../sheet/marks.ts';
import { type SectionSlots, sectionRemarks, sectionsTable } from '../sheet/sections.ts';
import { comparisonText, STANDING_KEY, standingCards, standingLine, standingMark } from '../sheet/standing.ts';
import { trendTable } from '../sheet/trend.ts';
import { scoreOrigin, teacherText, UNKNOWN_ORDER } from '../sheet/words.ts';
import { questionsOverTime, TERMS_FOR_A_CHART, termEnds } from './questions.ts';

const scoringIn = ({ terms }: Dossier, term: string | undefined) =>
  (terms.find((point) => point.term === term) ?? terms[terms.length - 1]).scoring;

function summary(dossier: Dossier): Content {
  const { standing, totals, terms, unscored, replies } = dossier;
  const scoring = scoringIn(dossier, standing?.term);
  const rate = totals.responseRate === null ? '' : ` (${percent(totals.responseRate)} of those enrolled)`;
  const record: Card = {
    title: 'In this dossier',
    figure: whole(totals.sections),
    unit: `scored ${totals.sections === 1 ? 'section' : 'sections'} in ${counted(terms.length, 'term')}`,
    lines: [
      totals.responses !== null && counted(totals.responses, 'response') + rate,
      unscored > 0 && `${counted(unscored, 'more section')} excluded or without a score`,
      replies > 0 && `The teacher has replied on ${counted(replies, 'section')}`,
    ],
  };
  const title = standing && termText(standing.term) ? `Standing in ${standing.term}` : 'Standing';
  const isWider = standing && standing.sections > totals.sections;
  return html`<section class="summary">${cards([...standingCards(title, standing, scoring), record])}${standingLine(standing, scoring)}
${standing && html`<p>${comparisonText('The standing', standing)}</p>`}
${note(standing && [scoreMeaning(scoring) || `The scale is ${scaleText(scoring)}.`, isWider && ' The standing also rests on sections that are not in this dossier.'])}</section>`;
}

function howToRead(dossier: Dossier): Content {
  const points = [
    dossier.standing &&
      html`<b>Start from the standing.</b> It pools every section so far, trusts each by its evidence, and leans towards what is usual where the evidence is thin. One class says much less.`,
    dossier.standing &&
      html`<b>Compare it with what is expected, not with another person’s.</b> Class size and subject move ratings, whoever teaches. “In line” is the usual result, and is no criticism.`,
    html`<b>Do not read anything into small differences.</b> ${scoreOrigin(scoringIn(dossier, undefined), dossier.totals.responses !== null)}`,
    html`<b>Use other evidence too.</b> These figures do not measure what students learned, and ratings can be biased by a teacher’s gender, origin or age. No decision should rest on them alone.`,
  ];
  return part('How to read this', bullets(points.filter(Boolean)));
}

function byTerm(dossier: Dossier): Content {
  const { terms, ordered } = dossier;
  if (terms.length < 2) return null;
  const marks = terms.map((point) => ({
    ...standingMark(point.onScale ? point.standing : null),
    apart: point.break !== null,
  }));
  const isDrawn = ordered && marks.filter(({ value }) => value !== null).length >= TERMS_FOR_A_CHART;
  const axis = axisFor(scoreScale(scoringIn(dossier, undefined).rating), marks);
  return part('Term by term', [
    note(!ordered && UNKNOWN_ORDER),
    isDrawn && html`<figure>${STANDING_KEY}${timeline(axis, marks, termEnds(dossier))}</figure>`,
    trendTable(terms, { drawn: false }),
  ]);
}

function byCourse(dossier: Dossier, slots: SectionSlots): Content {
  const { courses, departments } = dossier;
  const table = ({ course, sections }: Dossier['courses'][number]) => {
    const nameOf = ({ term, section, department }: RepliedSection) =>
      html`${joined([termText(term), section !== course && section]) || 'All'}${aside(departments.length > 1 && departmentText(department))}`;
    return html`${course && html`<h3>${course}</h3>`}${sectionsTable(sections, {
      heading: sections.some(({ section }) => section && section !== course) ? 'Term and section' : 'Term',
      nameOf,
      scoringOf: ({ term }) => scoringIn(dossier, term),
      remark: (own) => sectionRemarks(own, 'The teacher’s', slots),
    })}`;
  };
  return part(courses.some(({ course }) => course) ? 'Each course, term by term' : 'Every section', courses.map(table));
}

export function dossierPage(dossier: Dossier, slots: SectionSlots = {}): Sheet {
  const { teacher, name, departments, terms, ordered } = dossier;
  const period = ordered ? termsText(terms.map(({ term }) => term)) : counted(terms.length, 'term');
  const details = joined([name && name !== teacher && teacher, period, listed(departments.map(departmentText))]);
  return sheet(`Dossier of ${name || teacher}`, { kind: 'Teaching dossier', name: teacherText(dossier), details }, [
    summary(dossier),
    howToRead(dossier),
    byTerm(dossier),
    byCourse(dossier, slots),
    questionsOverTime(dossier),
  ]);
}
