import { sha256 } from '../../domain/common/hash.ts';
import { Rejection } from '../../domain/common/rejection.ts';
import type { Dataset } from '../../domain/dataset.ts';
import type { Programme } from '../../domain/programme/programme.ts';
import type { RunOptions, RunRequest } from '../../domain/run/run.ts';
import { ofTerms, ratedPart } from '../../domain/subsets.ts';
import { fceModel } from '../../learning/fce/fce-model.ts';
import { missingIndicators } from '../../learning/model/missing-indicators.ts';
import { shortfall } from '../../learning/search/checks.ts';
import type { Artifacts } from '../../store/artifacts.ts';
import type { Setup } from '../../store/contents.ts';
import { runKeys } from '../../store/keys.ts';
import type { CurrentModel } from '../../store/programme-state.ts';

export function withOptions(programme: Programme, { seed, ...search }: RunOptions = {}): Programme {
  return { ...programme, seed: seed ?? programme.seed, search: { ...programme.search, ...search } };
}

function basisOf({ calendar: _, ...programme }: Programme, options: RunOptions | undefined, history: Dataset) {
  const ratings = ratedPart(history).evaluations.map(({ teacher, values, rating }) => [teacher, values, rating]);
  return {
    programme: sha256(JSON.stringify(programme)),
    options: sha256(JSON.stringify(withOptions(programme, options))),
    ratings: sha256(JSON.stringify([history.indicators, history.rating, ratings])),
  };
}

interface Situation {
  request: RunRequest;
  /** Without the run's options. */
  programme: Programme;
  history: Dataset;
  terms: string[];
  model: CurrentModel | null;
}

/** Decides between a new search, the current model and fuzzy comprehensive evaluation. */
export async function chooseSource(
  artifacts: Artifacts,
  { request, programme, history, terms, model }: Situation,
): Promise<Pick<Setup, 'source' | 'incumbent' | 'basis' | 'notes'>> {
  const basis = basisOf(programme, request.options, history);
  const tooFew = shortfall(history);
  const dataset = ofTerms(history, terms);
  // A model made under another programme file does not follow this one's rules.
  if (model?.basis.programme !== basis.programme) {
    if (!tooFew) return { source: 'search', incumbent: null, basis, notes: [] };
    // Whatever it would refuse must be refused now, while the drop can still be turned away.
    fceModel(dataset, programme);
    return { source: 'fce', incumbent: null, basis, notes: [tooFew] };
  }
  const missing = missingIndicators(await artifacts.read(runKeys({ ...request, run: model.run }).model), dataset);
  const rated = ratedPart(dataset).evaluations.length > 0;
  const optionsDiffer = basis.options !== model.basis.options;
  const hasNews = rated ? optionsDiffer || basis.ratings !== model.basis.ratings : optionsDiffer && request.options;
  if (!tooFew && (request.close || hasNews)) {
    return { source: 'search', incumbent: missing.length > 0 ? null : model, basis, notes: [] };
  }
  if (missing.length > 0) {
    const names = missing.map((name) => `"${name}"`).join(', ');
    throw new Rejection(
      `The current model needs ${names}, which ${terms.join(', ')} lacks. Send the file with every indicator, or list what it lacks under columns.ignore in the programme file to train a model without.`,
    );
  }
  return { source: 'current-model', incumbent: model, basis, notes: [] };
}
