import type { Route } from './core/route.ts';
import { checkRoute } from './pages/files/check.ts';
import { reportRoute, runRoute } from './pages/files/run.ts';
import { logRoute, runsRoute } from './pages/files/runs.ts';
import { settingsRoute } from './pages/files/settings.ts';
import { uploadRoute } from './pages/files/upload.ts';
import { homeRoute } from './pages/home.ts';
import { accessRoute, sessionsRoute } from './pages/office/access.ts';
import { allPagesRoute } from './pages/office/all-pages.ts';
import { answerRoute, appealsRoute } from './pages/office/appeals.ts';
import { commentsRoute } from './pages/office/comments.ts';
import { DECISION_ROUTES } from './pages/office/decisions.ts';
import { excludeRoute } from './pages/office/exclude.ts';
import { explainRoute } from './pages/office/explain.ts';
import { exportRoute } from './pages/office/exports.ts';
import { rollbackRoute, withdrawRoute } from './pages/office/rollback.ts';
import { teachersRoute } from './pages/office/teachers.ts';
import { termRoute } from './pages/office/term.ts';
import { departmentDossierRoute, departmentRoute } from './pages/people/department.ts';
import { dossierRoute, teacherRoute } from './pages/people/results.ts';
import { appealRoute, replyRoute } from './pages/people/statements.ts';

/** Every page of a programme. */
export const ROUTES: Route[] = [
  homeRoute,
  uploadRoute,
  checkRoute,
  settingsRoute,
  runsRoute,
  runRoute,
  reportRoute,
  logRoute,
  termRoute,
  ...DECISION_ROUTES,
  excludeRoute,
  rollbackRoute,
  withdrawRoute,
  commentsRoute,
  teachersRoute,
  explainRoute,
  exportRoute,
  allPagesRoute,
  appealsRoute,
  answerRoute,
  accessRoute,
  sessionsRoute,
  teacherRoute,
  dossierRoute,
  replyRoute,
  appealRoute,
  departmentRoute,
  departmentDossierRoute,
];
