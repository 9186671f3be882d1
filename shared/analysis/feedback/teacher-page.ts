import type { Comment } from '../../domain/comment.ts';
import { compareText } from '../../domain/common/collections.ts';
import { scoreScale } from '../../domain/rating.ts';
import type { Standing } from '../../domain/standing.ts';
import type { TeacherId } from '../../domain/teacher.ts';
import type { Term } from '../../domain/term.ts';
import { type Advice, advise } from './advice.ts';
import { comparisonsOf, type Outcome, type PeerComparison, type RepliedSection, type TeacherTerm } from './record.ts';
import { isScored, type Question } from './sections.ts';
import type { Scoring } from './term-summary.ts';
import { type TrendPoint, trendOf } from './trend.ts';

/** A page's trend covers this many of the programme's terms. The dossier has them all. */
export const TREND_TERMS = 12;

export interface SectionComments {
  section: string;
  question: string;
  texts: string[];
}

/** All that a teacher's page is made from. It holds no colleague's row. */
export interface TeacherPage {
  teacher: TeacherId;
  /** From the roster, or ''. */
  name: string;
  term: Term;
  scoring: Scoring;
  outcome: Outcome;
  standing: Standing | null;
  sections: RepliedSection[];
  questions: Question[];
  comparisons: PeerComparison[];
  advice: Advice;
  comments: SectionComments[];
  /** Ends with this term. Null if the order of the programme's terms is unknown. */
  trend: TrendPoint[] | null;
}

/** In a class with few responses, a comment could be traced to its student. */
function commentsToShow({ sections, summary }: TeacherTerm, comments: readonly Comment[]): SectionComments[] {
  const bySection = Map.groupBy(comments, ({ section }) => section);
  return sections.filter(isScored).flatMap(({ section, responses }) =>
    [...Map.groupBy(bySection.get(section) ?? [], ({ question }) => question)]
      .filter(([, written]) => (responses ?? written.length) >= summary.minResponses)
      .map(([question, written]) => ({
        section,
        question,
        texts: written.map(({ text }) => text).sort(compareText),
      })),
  );
}

/** `record` ends with the page's term, and `comments` are that term's released ones. */
export function teacherPageFrom(
  record: readonly TeacherTerm[],
  {
    name = '',
    comments = [],
    ordered = true,
  }: { name?: string; comments?: readonly Comment[]; ordered?: boolean } = {},
): TeacherPage {
  const now = record[record.length - 1];
  const { term, sections, summary } = now;
  const trend = trendOf(record);
  const comparisons = comparisonsOf(now);
  return {
    teacher: sections[0].teacher,
    name,
    term,
    scoring: summary.scoring,
    outcome: trend[trend.length - 1],
    standing: trend[trend.length - 1].standing,
    sections,
    questions: summary.questions.map(({ step, effect, ...question }) => question),
    comparisons,
    advice: advise(summary.questions, comparisons, scoreScale(summary.scoring.rating)),
    comments: commentsToShow(now, comments),
    trend: ordered ? trend : null,
  };
}
