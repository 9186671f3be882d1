/** Where the portal's data lies. The stack's policies are made from these. */
import { sha256 } from '../../domain/common/hash.ts';
import { type TeacherId, teacherKey } from '../../domain/teacher.ts';

export const REPLIES = 'replies#';
export const APPEALS = 'appeals#';
export const ACCESS_RECORD = 'access#';
export const SESSIONS = 'sessions';
export const SUBMITTED_FORMS = 'forms';

/** In the drop bucket: files that someone has uploaded and not yet sent. */
export const UPLOADS = 'uploads/';
/** In the artifact bucket: exports too large for a Lambda's response. */
export const DOWNLOADS = 'downloads/';
/** How long an upload or a download is kept. */
export const UPLOAD_DAYS = 1;

/** Users' text as part of a key: of a fixed length, and free of separators. */
export const keyPart = (text: string) => sha256(text).slice(0, 32);

/** How the sort key of an item about one teacher starts. */
export const teacherPrefix = (teacher: TeacherId) => `${keyPart(teacherKey(teacher))}#`;
