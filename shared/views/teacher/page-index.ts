import { exportCsv } from '../exports/csv.ts';
import { tabulate } from '../exports/table.ts';
import { teacherReportFile } from './teacher-file.ts';

/** index.csv, which says whose each page of a term's folder is. */
export function pageIndexCsv(teachers: readonly { teacher: string; email: string; departments: string[] }[]): string {
  const rows = teachers.map(({ teacher, email, departments }) => ({
    teacher,
    email,
    department: departments.join('; '),
    file: teacherReportFile(teacher),
  }));
  return exportCsv(tabulate(['teacher', 'email', 'department', 'file'], rows));
}
