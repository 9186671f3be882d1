import type { Standing } from '../../domain/standing.ts';
import { type TeacherId, type TeacherKey, teacherKey } from '../../domain/teacher.ts';
import type { Term } from '../../domain/term.ts';
import { byTeacher, questionAverages } from './peers.ts';
import { responseRate, totalResponses } from './pooling.ts';
import { type Outcome, outcomeOf, type RepliedSection } from './record.ts';
import { isScored, type Question, withoutReason } from './sections.ts';
import type { DepartmentFigures, Scoring, TermSummary } from './term-summary.ts';
import { type TrendTerm, trendTerms } from './trend.ts';

export interface PackTeacher {
  teacher: TeacherId;
  /** From the roster, or ''. */
  name: string;
  /** Of their sections in this department. */
  outcome: Outcome;
  /** Over all their sections, in any department. */
  standing: Standing | null;
  /** Their sections in this department that have no score, a caution or a reply. */
  remarked: RepliedSection[];
}

/** What a chair may read of one term. It names nobody outside the department. */
export interface DepartmentPack {
  department: string;
  term: Term;
  scoring: Scoring;
  sections: number;
  responses: number | null;
  responseRate: number | null;
  othersResponseRate: number | null;
  /** Null for a department with too few teachers. */
  figures: DepartmentFigures | null;
  /** In alphabetical order, which is no ranking. */
  teachers: PackTeacher[];
  /** Rounded averages of the department's teachers, and of all who do not teach in it. */
  questions: { question: Question; average: number | null; others: number | null }[];
  /** Ends with this term. Null if the order of the programme's terms is unknown. */
  trend: (TrendTerm & { figures: DepartmentFigures | null })[] | null;
}

export interface PackSources {
  /** Ends with the pack's term. */
  terms: readonly { term: Term; summary: TermSummary }[];
  /** All the sections of that term, and at least the standings of the department's teachers. */
  sections: readonly RepliedSection[];
  standings: readonly Standing[];
  names?: ReadonlyMap<TeacherKey, string>;
  ordered?: boolean;
}

/** Puts 2 before 10, and accented letters beside plain ones. */
const ALPHABET = new Intl.Collator('en', { numeric: true });

export function departmentPackFrom(department: string, sources: PackSources): DepartmentPack {
  const { terms, sections, names, ordered = true } = sources;
  const { term, summary } = terms[terms.length - 1];
  const inside = sections
    .filter((section) => section.department === department)
    .map((section) => ({ ...section, status: withoutReason(section.status) }));
  const members = new Set(inside.map(({ teacher }) => teacherKey(teacher)));
  const outside = sections.filter(({ teacher }) => !members.has(teacherKey(teacher)));
  const standings = new Map(sources.standings.map((standing) => [teacherKey(standing.teacher), standing]));
  const [averages, others] = [inside, outside].map((own) =>
    questionAverages(own, summary.questions, ({ answers }, q) => answers[q]),
  );
  const teachers = byTeacher(inside).map((own): PackTeacher => {
    const [{ teacher }] = own;
    return {
      teacher,
      name: names?.get(teacherKey(teacher)) ?? '',
      outcome: outcomeOf(own, summary.scoring),
      standing: standings.get(teacherKey(teacher)) ?? null,
      remarked: own.filter((section) => !isScored(section) || section.caution || section.reply),
    };
  });
  const trend = trendTerms(terms).map((point, t) => ({
    ...point,
    figures: terms[t].summary.departments.find((figures) => figures.department === department) ?? null,
  }));
  return {
    department,
    term,
    scoring: summary.scoring,
    sections: inside.length,
    responses: totalResponses(inside),
    responseRate: responseRate(inside),
    othersResponseRate: others.some((average) => average !== null) ? responseRate(outside) : null,
    figures: trend[trend.length - 1].figures,
    teachers: teachers.sort((a, b) => ALPHABET.compare(a.name || a.teacher, b.name || b.teacher)),
    questions: summary.questions.map(({ step, effect, ...question }, q) => ({
      question,
      average: averages[q],
      others: others[q],
    })),
    trend: ordered ? trend : null,
  };
}
