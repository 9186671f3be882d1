import pMap from 'p-map';
import { fitStandingModel } from '../../analysis/standing/fit.ts';
import { type StandingModel, withTermMeans } from '../../analysis/standing/model.ts';
import { meanScore, type ScoredSection, scoredSections, type TermSections } from '../../analysis/standing/section.ts';
import { sha256 } from '../../domain/common/hash.ts';
import { scoreScale } from '../../domain/rating.ts';
import type { TermRef } from '../../domain/run/run.ts';
import { isOrderKnown, type Term, type TermOrder } from '../../domain/term.ts';
import type { Artifacts } from '../../store/artifacts.ts';
import { termFolder } from '../../store/keys.ts';
import { STANDING_BASIS, type StandingBasis, type TermOutline } from '../../store/standing/standing-basis.ts';
import { readModel, termHeader, termScores } from './terms.ts';

/** A standing looks back over whole terms until they hold this many sections, which bounds its memory. */
const MAX_SECTIONS = 1_000_000;
const READS_AT_ONCE = 8;

function once<Value>(compute: (ref: TermRef) => Promise<Value>): (ref: TermRef) => Promise<Value> {
  const known = new Map<Term, Promise<Value>>();
  return (ref) => known.getOrInsertComputed(ref.term, () => compute(ref));
}

/** A programme's terms as its standings see them. Each is read when it is first needed, and once. */
export class StandingHistory {
  readonly #artifacts: Artifacts;
  readonly #terms: TermRef[];
  readonly #order: () => Promise<TermOrder>;

  /** `terms` are oldest first. */
  constructor(artifacts: Artifacts, terms: TermRef[], order: () => Promise<TermOrder>) {
    this.#artifacts = artifacts;
    this.#terms = terms;
    this.#order = order;
  }

  /** Undefined until the standing step has run, and for a run of format 1. */
  readonly basisOf = once(
    (ref): Promise<StandingBasis | undefined> => this.#artifacts.find(STANDING_BASIS.at(termFolder(ref))),
  );

  readonly sectionsOf = once(
    async (ref): Promise<ScoredSection[]> => scoredSections(await termScores(this.#artifacts, ref)),
  );

  readonly outlineOf = once(async (ref): Promise<TermOutline> => {
    const basis = await this.basisOf(ref);
    if (basis) return { scale: basis.scale, sections: basis.sections, mean: basis.mean, hash: basis.hash };
    const [sections, { modelRun }] = await Promise.all([this.sectionsOf(ref), termHeader(this.#artifacts, ref)]);
    const { rating } = await readModel(this.#artifacts, { ...ref, run: modelRun });
    const hash = sha256(JSON.stringify(sections));
    return { scale: scoreScale(rating), sections: sections.length, mean: meanScore(sections) || 0, hash };
  });

  /** The term and the earlier ones whose scores are on its scale, oldest first. */
  async #pooledWith(ref: TermRef): Promise<(TermRef & TermOutline)[]> {
    const soFar = this.#terms.slice(0, this.#terms.findIndex(({ term }) => term === ref.term) + 1);
    const outlined = await pMap(soFar, async (one) => ({ ...one, ...(await this.outlineOf(one)) }), {
      concurrency: READS_AT_ONCE,
    });
    const [own, ...earlier] = outlined.reverse();
    const pooled = [own];
    let total = own.sections;
    for (const one of earlier) {
      if (one.sections === 0 || one.scale.min !== own.scale.min || one.scale.max !== own.scale.max) continue;
      total += one.sections;
      if (total > MAX_SECTIONS) break;
      pooled.unshift(one);
    }
    return pooled;
  }

  async historyHash(ref: TermRef): Promise<string> {
    return sha256(JSON.stringify((await this.#pooledWith(ref)).map(({ term, hash }) => [term, hash])));
  }

  /** Whether the term's stored rows still follow from its history. A change to an earlier term ends that. */
  async isCurrent(ref: TermRef): Promise<boolean> {
    const basis = await this.basisOf(ref);
    return basis !== undefined && basis.historyHash === (await this.historyHash(ref));
  }

  /** The sections that the term's standings pool: everyone's, unless `sectionsOf` gives fewer. */
  async upTo(ref: TermRef, sectionsOf = this.sectionsOf): Promise<TermSections[]> {
    const read = async (one: TermRef) => ({ term: one.term, sections: await sectionsOf(one) });
    return pMap(await this.#pooledWith(ref), read, { concurrency: 2 });
  }

  /** The `kept` model, brought up to date with the terms' levels, or else a new fit. */
  async modelFor(ref: TermRef, kept: StandingModel | null | undefined): Promise<StandingModel | null> {
    if (kept)
      return withTermMeans(
        kept,
        (await this.#pooledWith(ref)).map(({ term, mean }) => ({ term, mean })),
      );
    const [history, { scale, sections }] = await Promise.all([this.upTo(ref), this.outlineOf(ref)]);
    if (sections === 0) return null;
    const terms = history.map(({ term }) => term);
    return fitStandingModel(history, { scale, isOrderKnown: isOrderKnown(terms, await this.#order()) });
  }
}
