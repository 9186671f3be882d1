import { ACCESS_ENTRY } from './access-record.ts';
import { APPEAL } from './appeals.ts';
import { REPLY } from './replies.ts';
import { SESSION } from './sessions.ts';
import { SUBMITTED_FORM } from './submitted-forms.ts';

/** Every kind of item that the portal stores. */
export const PORTAL_ITEMS = [REPLY, APPEAL, SESSION, ACCESS_ENTRY, SUBMITTED_FORM];
