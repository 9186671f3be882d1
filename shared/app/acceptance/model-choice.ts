/** Decides for each term whether an existing model scores it, or a new one must be made. */
import type { Dataset } from '../../domain/dataset.ts';
import { modelsInLine } from '../../domain/history/current-model.ts';
import { isSameContent } from '../../domain/history/differences.ts';
import { ratingsSince } from '../../domain/history/history.ts';
import type { RatingsChange } from '../../domain/history/log.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import { fixedScalesOf } from '../../domain/rating.ts';
import type { RunOptions } from '../../domain/run/run.ts';
import { isRated } from '../../domain/subsets.ts';
import type { Term } from '../../domain/term.ts';
import { missingIndicators } from '../../learning/model/missing-indicators.ts';
import { runKeys } from '../../store/keys.ts';
import { findTerm } from '../../store/programme-state.ts';
import type { Basis } from '../../store/schemas/run.ts';
import { HEADER } from '../../store/schemas/term.ts';
import { readModel } from '../queries/terms.ts';
import { type Context, publishedVersion } from './context.ts';
import type { Draft } from './drafts.ts';

export function withOptions(programme: Programme, { seed, ...search }: RunOptions = {}): Programme {
  return { ...programme, seed: seed ?? programme.seed, search: { ...programme.search, ...search } };
}

/** The questions that a run asks about existing models. `changes` is what the run itself does to its terms' ratings. */
export class ModelChoice {
  readonly #context: Context;
  readonly #changes: Map<Term, RatingsChange>;

  constructor(context: Context, changes: Map<Term, RatingsChange>) {
    this.#context = context;
    this.#changes = changes;
  }

  #ref(run: string) {
    return { programme: this.#context.state.programme, run };
  }

  async #basisOf(run: string): Promise<Basis> {
    return (await this.#context.store.artifacts.read(runKeys(this.#ref(run)).manifest)).basis ?? { terms: [] };
  }

  /** For the run's own terms this includes what the run does. For others, only what is published. */
  #changesSince(term: Term, sequence: number): RatingsChange[] {
    const { history, state } = this.#context;
    const own = this.#changes.get(term);
    if (own) return [...ratingsSince(history, term, sequence), own];
    return ratingsSince(history, term, sequence, findTerm(state, term)?.sequence ?? 0);
  }

  async #learnedFrom(run: string, unwanted: RatingsChange[]): Promise<boolean> {
    const { terms } = await this.#basisOf(run);
    return terms.some(({ term, version }) => this.#changesSince(term, version).some((one) => unwanted.includes(one)));
  }

  async #meetsOptions(run: string): Promise<boolean> {
    const { request, programmes, programme } = this.#context;
    if (!request.options) return true;
    const [rules, { options }] = [await programmes.get(programme), await this.#basisOf(run)];
    return isSameContent(withOptions(rules, options), withOptions(rules, request.options));
  }

  async canScore(run: string, dataset: Dataset): Promise<boolean> {
    return missingIndicators(await readModel(this.#context.store.artifacts, this.#ref(run)), dataset).length === 0;
  }

  /** Whether the term is bound to its model, whatever becomes of the ratings. */
  isBound({ pointer, current, published }: Draft): boolean {
    return Boolean(pointer?.wasClosed || (this.#context.request.excludes && current?.data === published?.data));
  }

  /** The model of the term's published scores, if it is to stay. */
  async own(draft: Draft): Promise<string | undefined> {
    const { request, programmes, store } = this.#context;
    const { published, dataset, term } = draft;
    const model = draft.pointer?.model;
    if (!model || !published || request.retrain) return undefined;
    if (!(await programmes.haveSameRules(published.programme, draft.programme))) return undefined;
    const { dataset: was } = await store.artifacts.read(HEADER.at(published.data));
    const layout = (one: Dataset) => [one.indicators.map(({ name }) => name), fixedScalesOf(one)];
    const isSameLayout = isSameContent(layout(was), layout(dataset));
    if (this.isBound(draft)) return isSameLayout || (await this.canScore(model.run, dataset)) ? model.run : undefined;
    const hasNewRatings = this.#changesSince(term, published.sequence).some(
      (one) => one === 'added' || one === 'revised',
    );
    if (!isSameLayout || hasNewRatings || (await this.#learnedFrom(model.run, ['revised']))) return undefined;
    return model.through === null || (await this.#meetsOptions(model.run)) ? model.run : undefined;
  }

  /** The programme's current model, if it learned nothing that has since been withdrawn, corrected or excluded. */
  async current() {
    const { state, programmes, programme } = this.#context;
    const underRules = [];
    for (const pointer of state.terms) {
      const version = publishedVersion(this.#context, pointer);
      const fits = version && (await programmes.haveSameRules(version.programme, programme));
      underRules.push(fits ? pointer : { ...pointer, model: null });
    }
    for (const candidate of modelsInLine(underRules)) {
      if (!(await this.#learnedFrom(candidate.model.run, ['revised', 'excluded']))) return candidate;
    }
    return undefined;
  }

  /** Whether a term that has no model to keep can take that of another term. */
  async canBorrow({ dataset }: Draft, run: string): Promise<boolean> {
    if (this.#context.request.retrain || dataset.evaluations.some(isRated)) return false;
    return (await this.#meetsOptions(run)) && this.canScore(run, dataset);
  }

  /** A search that nobody asked for repeats the options of the one whose model it replaces. */
  async optionsFor(drafts: Draft[]): Promise<RunOptions | undefined> {
    const { request, state } = this.#context;
    const hasOwnRatings = ({ term }: Draft) => ['added', 'revised'].includes(this.#changes.get(term) ?? '');
    if (request.options || request.retrain || request.configured || drafts.some(hasOwnRatings)) return request.options;
    const replaced = drafts.findLast(({ pointer }) => pointer?.model?.through)?.pointer ?? modelsInLine(state.terms)[0];
    return replaced?.model ? (await this.#basisOf(replaced.model.run)).options : undefined;
  }
}
