/** Excluding one evaluation, and ending its exclusion. */
import { exclude } from '../../../shared/app/operations/exclude.ts';
import { link } from '../../core/links.ts';
import type { Action, Route } from '../../core/route.ts';
import { button } from '../../views/controls.ts';
import { evaluationName, isExcluded, namedScore } from '../common/lookup.ts';
import { decide, decisionPage } from './decision-form.ts';

const OTHERS = 'Nobody else’s score changes.';

function excluding(action: string, lift: boolean): Action {
  return decide(action, undefined, async (visit, decision) => {
    const { teacher, term, section } = await namedScore(visit);
    return [await exclude(visit.store, { ...decision, teacher, term, section, lift })];
  });
}

export const excludeRoute: Route = {
  path: '/exclude',
  rule: 'office',
  async show(visit) {
    const score = await namedScore(visit);
    const { teacher, term } = score;
    const [name, back] = [`${teacher}, ${evaluationName(score)}`, link(visit, '/teacher', { teacher, term })];
    if (isExcluded(score)) {
      const effects = ['This evaluation gets its score back, and counts towards the teacher’s standing again.', OTHERS];
      return decisionPage(visit, {
        title: `End the exclusion of ${name}`,
        effects,
        send: button('lift', 'End the exclusion'),
        back,
      });
    }
    return decisionPage(visit, {
      title: `Exclude ${name}`,
      effects: ['This evaluation loses its score, and no longer counts towards the teacher’s standing.', OTHERS],
      reasonHint: 'It is shown in the place of the score, to the teacher and to their chair.',
      send: button('exclude', 'Exclude the evaluation'),
      back,
    });
  },
  actions: new Map([
    ['exclude', excluding('excluded an evaluation', false)],
    ['lift', excluding('ended an exclusion', true)],
  ]),
};
