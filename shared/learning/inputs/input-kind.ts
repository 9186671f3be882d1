/** What a family is fed: every indicator, those that factor analysis retains, or the factor scores. */
export type InputKind = 'all' | 'retained' | 'factors';
