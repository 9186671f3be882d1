import { groupBy } from '../../domain/common/collections.ts';
import { sum } from '../../numerics/stats.ts';
import { MIN_GROUP } from './groups.ts';

/** One teacher's means for the term; NaN where there is none. */
interface Peer {
  department: string;
  values: Float64Array;
}

/** All that a teacher's page learns about other people. */
export interface Comparison {
  /** Whose averages these are: the department's, those of all the small ones, of all the large ones, or everyone's. */
  group: 'department' | 'small-departments' | 'large-departments' | 'everyone';
  /** Rounded; NaN where one would give something away. */
  averages: Float64Array;
}

/** NaN if few teachers have a value, or if all but one have the same, since that one could then work out the others'. */
function safeAverage(values: readonly number[]): number {
  const known = values.filter((value) => !Number.isNaN(value)).sort((a, b) => a - b);
  const last = known.length - 1;
  const revealing = known.length < MIN_GROUP || known[0] === known[last - 1] || known[1] === known[last];
  return revealing ? Number.NaN : sum(known) / known.length;
}

/**
 * A comparison for each department. The teachers are split into groups that do not overlap, and every member of a
 * group sees the same figures, so no figure can be subtracted from another, on one page or across pages. Teachers too
 * few to make a group count towards no figure. `units` says how coarsely each average is rounded.
 */
export function peerComparisons(peers: readonly Peer[], units: readonly number[]): (department: string) => Comparison {
  const rounded = (averageOf: (column: number) => number) =>
    Float64Array.from(units, (unit, j) => Number((Math.round(averageOf(j) / unit) * unit).toPrecision(12)));
  const averagesOf = (members: readonly Peer[]) => rounded((j) => safeAverage(members.map(({ values }) => values[j])));

  const large = new Map<string, Comparison & { size: number }>();
  for (const [name, members] of groupBy(peers, ({ department }) => department)) {
    if (name === '' || members.length < MIN_GROUP) continue;
    large.set(name, { group: 'department', averages: averagesOf(members), size: members.length });
  }
  const ofLargeDepartments = (column: number) => {
    const shown = [...large.values()].filter(({ averages }) => !Number.isNaN(averages[column]));
    return sum(shown.map(({ averages, size }) => size * averages[column])) / sum(shown.map(({ size }) => size));
  };
  const rest = peers.filter(({ department }) => !large.has(department));
  const fallback: Comparison =
    rest.length < MIN_GROUP && large.size > 0
      ? { group: 'large-departments', averages: rounded(ofLargeDepartments) }
      : { group: large.size > 0 ? 'small-departments' : 'everyone', averages: averagesOf(rest) };
  return (department) => large.get(department) ?? fallback;
}
