/** The office's decisions. Each has a page that says what will happen, and asks why. */
import { closeTerm } from '../../../shared/app/operations/close.ts';
import { release } from '../../../shared/app/operations/release.ts';
import { reopen } from '../../../shared/app/operations/reopen.ts';
import { sendFiles } from '../../../shared/app/operations/send-files.ts';
import { acceptWaiting, declineWaiting } from '../../../shared/app/operations/waiting.ts';
import { programmeStatus } from '../../../shared/app/queries/status.ts';
import { counted } from '../../../shared/domain/common/counts.ts';
import { html } from '../../../shared/views/common/html.ts';
import { link } from '../../core/links.ts';
import { field, NotFound, parameter, type Route, type Visit } from '../../core/route.ts';
import { button, callout, choice } from '../../views/controls.ts';
import { namedTerm, termName } from '../common/lookup.ts';
import { decide, decisionPage } from './decision-form.ts';
import { commentTally } from './progress.ts';

const close: Route = {
  path: '/close',
  rule: 'office',
  show: async (visit) =>
    decisionPage(visit, {
      title: `Close ${termName(namedTerm(visit).term)}`,
      effects: [
        'The scores are made final. They change only if new ratings have come since the last run.',
        'Files that arrive later wait, and change nothing unless you reopen the term.',
        'Teachers and chairs still see nothing. That comes when you release the term.',
      ],
      fields: choice(visit, 'checkbox', {
        name: 'retrain',
        label: 'Train the model again first',
        hint: 'Any score of the term may then change.',
      }),
      send: button('close', 'Close the term'),
    }),
  actions: new Map([
    [
      'close',
      decide('closed a term', undefined, async (visit, decision, posted) => [
        await closeTerm(visit.store, {
          ...decision,
          term: namedTerm(visit).term,
          retrain: field(posted, 'retrain') !== '',
        }),
      ]),
    ],
  ]),
};

const releaseRoute: Route = {
  path: '/release',
  rule: 'office',
  async show(visit) {
    const { term } = namedTerm(visit);
    const { pending: unreviewed } = await commentTally(visit, term);
    const { officeOnly } = visit.portal.signIn;
    const warnings = [
      unreviewed > 0 &&
        html`${counted(unreviewed, 'comment')} still to review. Teachers see a comment only once you release it. <a href="${link(visit, '/comments', { term })}">Review the comments</a>`,
      !officeOnly &&
        visit.state.rosters.length === 0 &&
        html`There is no staff roster, so no teacher or chair can sign in yet. <a href="${link(visit, '/upload')}">Upload a roster</a>`,
    ];
    return decisionPage(visit, {
      title: `Release ${termName(term)}`,
      before: warnings.map((warning) => warning && callout(warning, 'warning')),
      effects: [
        'At once, each teacher can see their own results, and reply or appeal.',
        'Each chair can see their department’s results.',
        officeOnly
          ? 'On this computer only the office can sign in, so preview their pages, or download them from the term’s page to hand out.'
          : html`Lectern sends no email. Tell them to sign in at <b>${visit.portal.origin}</b>.`,
      ],
      send: button('release', 'Release the term'),
    });
  },
  actions: new Map([
    [
      'release',
      decide('released a term', 'released', async (visit, decision) => {
        await release(visit.store, { ...decision, term: namedTerm(visit).term });
        return [];
      }),
    ],
  ]),
};

const reopenRoute: Route = {
  path: '/reopen',
  rule: 'office',
  show: async (visit) =>
    decisionPage(visit, {
      title: `Reopen ${termName(namedTerm(visit).term)}`,
      effects: [
        'The term takes files again, and those that were waiting for it are scored now.',
        'A correction changes only its own evaluations.',
        namedTerm(visit).released && 'Teachers and chairs stop seeing the term until you close and release it again.',
      ],
      send: button('reopen', 'Reopen the term'),
    }),
  actions: new Map([
    [
      'reopen',
      decide('reopened a term', 'reopened', (visit, decision) =>
        reopen(visit.store, { ...decision, term: namedTerm(visit).term }),
      ),
    ],
  ]),
};

const retrainRoute: Route = {
  path: '/retrain',
  rule: 'office',
  show: async (visit) =>
    decisionPage(visit, {
      title: `Train the model again for ${termName(namedTerm(visit).term)}`,
      effects: [
        'A model is chosen anew from the ratings that count now.',
        'Any score of this term may change. You will see which did, and can undo it.',
      ],
      send: button('retrain', 'Train it again'),
    }),
  actions: new Map([
    [
      'retrain',
      decide('retrained a term', undefined, async (visit, decision) => [
        await sendFiles(visit.store, { ...decision, files: [], term: namedTerm(visit).term, retrain: true }),
      ]),
    ],
  ]),
};

const waitingId = (visit: Visit) => Number(parameter(visit, 'id'));

const waitingRoute: Route = {
  path: '/waiting',
  rule: 'office',
  async show(visit) {
    const files = (await programmeStatus(visit.store, visit.state)).waiting.filter(({ id }) => id === waitingId(visit));
    if (files.length === 0) throw new NotFound('That file is no longer waiting.');
    const [{ why, reason, terms }] = files;
    const reopening = terms.map(
      (term) => html` <a href="${link(visit, '/term', { term })}">Go to ${termName(term)}</a>`,
    );
    return decisionPage(visit, {
      title: `Decide about ${files.map(({ file }) => file).join(', ')}`,
      before: callout(html`<p class="words">${reason}</p>`),
      effects: [
        why === 'closed'
          ? html`To use the file, reopen its term.${reopening}`
          : 'If you accept it, the file replaces its earlier version, and the evaluations that it lacks are withdrawn.',
        'If you set it aside, no score changes.',
      ],
      send: [why !== 'closed' && button('accept', 'Accept the file'), button('decline', 'Set it aside', 'secondary')],
    });
  },
  actions: new Map([
    [
      'accept',
      decide('accepted a waiting file', undefined, (visit, decision) =>
        acceptWaiting(visit.store, { ...decision, waiting: waitingId(visit) }),
      ),
    ],
    [
      'decline',
      decide('set a waiting file aside', 'declined', async (visit, decision) => {
        await declineWaiting(visit.store, { ...decision, waiting: waitingId(visit) });
        return [];
      }),
    ],
  ]),
};

export const DECISION_ROUTES = [close, releaseRoute, reopenRoute, retrainRoute, waitingRoute];
