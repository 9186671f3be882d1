import { compareText, unique } from '../../domain/common/collections.ts';
import { matchQuestions } from '../../domain/programme/question.ts';
import { isSameScale } from '../../domain/scale.ts';
import type { Standing } from '../../domain/standing.ts';
import type { TeacherId } from '../../domain/teacher.ts';
import type { Comparison } from './advice.ts';
import { meanAnswer, meanByResponses, responseRate, totalResponses } from './pooling.ts';
import { comparisonsOf, type RepliedSection, type TeacherTerm } from './record.ts';
import { isScored, type Question } from './sections.ts';
import { type TrendPoint, trendOf } from './trend.ts';

export interface QuestionHistory {
  question: Question;
  /** One per term of the dossier. The average is that of colleagues in the same departments. */
  points: { value: number | null; average: number | null }[];
}

/** One person's record over several terms. It holds no colleague's row. */
export interface Dossier {
  teacher: TeacherId;
  /** From the roster, or ''. */
  name: string;
  departments: string[];
  /** Oldest first, if `ordered`. */
  terms: TrendPoint[];
  ordered: boolean;
  /** The last one. */
  standing: Standing | null;
  totals: { sections: number; responses: number | null; responseRate: number | null };
  /** A single course named '' if the files do not say which sections belong together. */
  courses: { course: string; sections: RepliedSection[] }[];
  questions: QuestionHistory[];
  /** How many sections have no score, and how many a reply. */
  unscored: number;
  replies: number;
}

/** Where the files name no courses, a section that has the same name in several terms is taken for one. */
function byCourse(sections: RepliedSection[]): Dossier['courses'] {
  const courses = Map.groupBy(sections, ({ course, section }) => course || section);
  const isKnown = sections.some(({ course }) => course) || courses.size < sections.length;
  if (!isKnown) return [{ course: '', sections }];
  return [...courses]
    .map(([course, own]) => ({ course, sections: own }))
    .sort((a, b) => compareText(a.course, b.course));
}

/** Weighs the departments' averages as the teacher's own answers in them are weighed. Null unless each has one. */
function comparableAverage(comparisons: readonly Comparison[], question: number): number | null {
  const parts = comparisons.flatMap(({ answers, averages }) => {
    const own = answers[question];
    return own ? { responses: own.responses, average: averages[question] } : [];
  });
  return parts.every(({ average }) => average !== null) ? meanByResponses(parts, ({ average }) => average) : null;
}

/** The latest term's questions come first. One whose scale has changed is a new question. */
function questionHistories(record: readonly TeacherTerm[]): QuestionHistory[] {
  const histories: QuestionHistory[] = [];
  for (const [t, own] of [...record.entries()].reverse()) {
    const { questions } = own.summary;
    const comparisons = comparisonsOf(own);
    const known = [...histories];
    const matches = matchQuestions(
      questions.map(({ name }) => name),
      known.map(({ question }) => question.name),
    );
    questions.forEach(({ step, effect, ...question }, q) => {
      const value = meanAnswer(own.sections, q);
      if (value === null) return;
      const name = known[matches[q]]?.question.name;
      let history = known.find(
        (other) => other.question.name === name && isSameScale(other.question.scale, question.scale),
      );
      if (!history) {
        history = { question, points: record.map(() => ({ value: null, average: null })) };
        histories.push(history);
      }
      history.points[t] = { value, average: comparableAverage(comparisons, q) };
    });
  }
  return histories;
}

export function dossierFrom(
  record: readonly TeacherTerm[],
  { name = '', ordered = true }: { name?: string; ordered?: boolean } = {},
): Dossier {
  const sections = record.flatMap((own) => own.sections);
  const terms = trendOf(record);
  const scored = sections.filter(isScored);
  return {
    teacher: sections[sections.length - 1].teacher,
    name,
    departments: unique(sections.map(({ department }) => department)).filter(Boolean),
    terms,
    ordered,
    standing: terms.findLast(({ standing }) => standing)?.standing ?? null,
    totals: { sections: scored.length, responses: totalResponses(scored), responseRate: responseRate(scored) },
    courses: byCourse(sections),
    questions: questionHistories(record),
    unscored: sections.length - scored.length,
    replies: sections.filter(({ reply }) => reply).length,
  };
}
