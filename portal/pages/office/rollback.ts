/** Undoing a change, returning to a run, and withdrawing a term. */
import { rollback } from '../../../shared/app/operations/rollback.ts';
import { undoable } from '../../../shared/app/queries/portal/undoable.ts';
import { Rejection } from '../../../shared/domain/common/rejection.ts';
import { html } from '../../../shared/views/common/html.ts';
import { link } from '../../core/links.ts';
import { type Action, field, parameter, type Route, type Visit } from '../../core/route.ts';
import { button, callout, hidden } from '../../views/controls.ts';
import { time } from '../../views/time.ts';
import { decisionText } from '../common/log-text.ts';
import { namedTerm, termName } from '../common/lookup.ts';
import { decide, decisionPage } from './decision-form.ts';

const KEPT = 'Nothing is deleted. The history lets you return to any run that published scores.';

/** What is undone must be what the page showed. */
const seen = ({ state }: Visit) => hidden('seen', String(state.sequence));

function rollingBack(action: string, done: string, withdraw: boolean): Action {
  const { perform } = decide(action, done, async (visit, decision, posted) => {
    if (field(posted, 'seen') !== String(visit.state.sequence)) {
      throw new Rejection(
        'Something has been sent or decided since you opened this page. Look again before you go on.',
      );
    }
    const order = { ...decision, term: visit.target.term, run: parameter(visit, 'run'), withdraw };
    for (const publication of await rollback(visit.store, order)) await visit.portal.announce(publication);
    return [];
  });
  // The term may be gone afterwards.
  return { perform, next: (visit) => link(visit, '', { done }) };
}

export const rollbackRoute: Route = {
  path: '/rollback',
  rule: 'office',
  async show(visit) {
    const [term, run] = [visit.target.term && namedTerm(visit).term, parameter(visit, 'run')];
    const page = { fields: seen(visit), send: button('rollback', 'Roll back') };
    if (run) {
      const effects = ['Its terms’ files, scores, settings and model return to what they were after that run.', KEPT];
      return decisionPage(visit, {
        ...page,
        title: 'Return to an earlier run',
        effects,
        back: link(visit, '/run', { run }),
      });
    }
    const last = await undoable(visit.store, visit.state, term);
    if (!last) throw new Rejection('There is nothing to undo.');
    return decisionPage(visit, {
      ...page,
      title: term ? `Undo the last change to ${termName(term)}` : 'Undo the last change',
      before: callout(
        html`<p><b>${decisionText(last)}</b></p><p>By ${last.by} on ${time(last.at)}${last.reason && `: ${last.reason}`}</p>`,
      ),
      effects: ['The files, scores, settings and model return to what they were before that change.', KEPT],
    });
  },
  actions: new Map([['rollback', rollingBack('rolled back', 'rolled-back', false)]]),
};

export const withdrawRoute: Route = {
  path: '/withdraw',
  rule: 'office',
  show: async (visit) =>
    decisionPage(visit, {
      title: `Withdraw all of ${termName(namedTerm(visit).term)}`,
      effects: ['The term’s scores are taken down, and none of its files counts any more.', KEPT],
      fields: seen(visit),
      send: button('withdraw', 'Withdraw the term'),
    }),
  actions: new Map([['withdraw', rollingBack('withdrew a term', 'withdrawn', true)]]),
};
