import { teacherFindings } from '../../shared/analysis/feedback/teacher-page.ts';
import { findingsOf } from '../../shared/analysis/findings/findings.ts';
import { renderRunReport } from '../../shared/views/run-report/run-report.ts';
import { teacherPage } from '../../shared/views/teacher/page.ts';
import { teacherReportFile } from '../../shared/views/teacher/teacher-file.ts';

export const runReport = (results) => renderRunReport(findingsOf(results));

export const teacherReports = (...of) =>
  Array.from(teacherFindings(...of), (page) => ({ file: teacherReportFile(page.teacher), html: teacherPage(page) }));
