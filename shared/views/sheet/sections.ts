/** The table of sections, with all that must go with a score: a caution, the reason for withholding it, a reply. */
import { responseRate } from '../../analysis/feedback/pooling.ts';
import type { RepliedSection } from '../../analysis/feedback/record.ts';
import { exclusionReason, isScored } from '../../analysis/feedback/sections.ts';
import type { Scoring } from '../../analysis/feedback/term-summary.ts';
import type { EvaluationRef } from '../../domain/reply.ts';
import { joined, NONE, sentence } from '../common/format.ts';
import { type Content, type Html, html } from '../common/html.ts';
import { intervalText, onScale, scoreText } from '../common/score-text.ts';
import { aside, figureTable } from './figures.ts';
import { responsesText } from './words.ts';

export interface SectionSlots {
  /** Stands under each section, for links such as those to reply or appeal. */
  section?(ref: EvaluationRef): Content;
}

function withheldText(status: string): string {
  const reason = exclusionReason(status);
  if (reason === undefined) return sentence(`No score: ${status}`);
  return sentence(`Excluded by the office${reason && `: ${reason}`}`);
}

/** With its course, unless its name already begins with that. */
export function sectionName({ section, course = '' }: RepliedSection): string {
  return section.startsWith(course) ? section : joined([course, section]);
}

/** `replier` is "Your" or "The teacher’s". */
export function sectionRemarks(section: RepliedSection, replier: string, slots: SectionSlots = {}): Content {
  const { teacher, term, status, caution, reply, teamSize = 1 } = section;
  return [
    !isScored(section) && html`<p>${withheldText(status)}</p>`,
    isScored(section) && caution && html`<p>${sentence(`Read with care: ${caution}`)}</p>`,
    isScored(section) &&
      teamSize > 1 &&
      html`<p>Taught by a team of ${teamSize}. The answers are about the class as a whole.</p>`,
    reply &&
      html`<blockquote><b>${replier} reply,</b> <span class="muted">${reply.at.slice(0, 10)}</span><p>${reply.text}</p></blockquote>`,
    slots.section?.({ teacher, term, section: section.section }),
  ];
}

interface Options {
  heading: string;
  nameOf(section: RepliedSection): Content;
  scoringOf(section: RepliedSection): Scoring;
  remark(section: RepliedSection): Content;
}

export function sectionsTable(
  sections: readonly RepliedSection[],
  { heading, nameOf, scoringOf, remark }: Options,
): Html {
  const any = (has: (section: RepliedSection) => unknown) => sections.some(has);
  const isWords = (section: RepliedSection) => scoringOf(section).rating.kind === 'grade';
  const isEstimate = (section: RepliedSection) =>
    isScored(section) && scoringOf(section).ratedBy === 'students' && !['observed', 'fce'].includes(section.method);
  return figureTable<RepliedSection>(
    [
      { heading, cell: nameOf },
      any(({ responses }) => responses !== null) && {
        heading: 'Responses',
        kind: 'number',
        cell: (section) => responsesText(section.responses, responseRate([section]), section.enrolled),
      },
      any(({ rating, method }) => rating !== null && method !== 'observed') && {
        heading: any((section) => scoringOf(section).ratedBy === 'panel') ? 'Panel’s rating' : 'Rating',
        kind: 'number',
        cell: (section) =>
          typeof section.rating === 'string' ? section.rating : onScale(section.rating, scoringOf(section)),
      },
      any(({ score }) => score !== null) && {
        heading: 'Score',
        kind: 'number',
        cell: (section) =>
          html`${scoreText(section.score, scoringOf(section))}${aside(isEstimate(section) && '(estimated)')}`,
      },
      any(({ grade }) => grade) && {
        heading: any(isWords) ? 'Likeliest grade' : 'Grade',
        kind: 'number',
        cell: ({ grade }) => grade ?? NONE,
      },
      any(({ low }) => low !== null) && {
        heading: any(({ method }) => method !== 'fce') ? '90% interval' : 'Range',
        kind: 'number',
        cell: (section) => intervalText(section, scoringOf(section)) || NONE,
      },
    ],
    sections,
    { remark, narrow: 'stack' },
  );
}
