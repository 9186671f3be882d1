import { Rejection } from '../../domain/common/rejection.ts';
import { sameTerm, type Term } from '../../domain/term.ts';

/** The term that someone named, in any of its spellings, or else the latest. */
export function chooseTerm<Ref extends { term: Term }>(published: readonly Ref[], wanted: Term | undefined): Ref {
  const found = wanted === undefined ? published.at(-1) : published.find(({ term }) => sameTerm(term, wanted));
  if (found) return found;
  if (wanted === undefined) throw new Rejection('Nothing is published yet.');
  const others = published.map(({ term }) => term).join(', ');
  throw new Rejection(`Nothing is published for the term "${wanted}".${others && ` Published terms: ${others}.`}`);
}
