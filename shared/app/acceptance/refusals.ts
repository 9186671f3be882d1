import { Rejection } from '../../domain/common/rejection.ts';
import type { Wait } from '../../domain/history/log.ts';
import type { Term } from '../../domain/term.ts';

/** A close, a retraining or an exclusion found nothing to score. */
export class MissingDrop extends Rejection {}

/** Turns files away for now, and keeps them. */
export class MustWait extends Rejection {
  readonly why: Wait['why'];
  readonly terms: Term[];
  /** For each new file's id, the ids of the accepted files that it would replace. */
  readonly replaces: Map<string, string[]>;

  constructor(message: string, { why, terms, replaces }: Pick<MustWait, 'why' | 'terms' | 'replaces'>) {
    super(message);
    this.why = why;
    this.terms = terms;
    this.replaces = replaces;
  }
}
