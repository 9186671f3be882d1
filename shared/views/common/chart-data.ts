/** What the run report hands to its script: each kind of chart's data, and the table of scores. */
import type { Scale } from '../../domain/scale.ts';

export interface Curve {
  title: string;
  lines: { colour: string; points: [x: number, y: number][] }[];
}

/** With no more digits than a chart can show. */
export function curvePoint(x: number, y: number): [number, number] {
  return [Number(x.toPrecision(5)), Number(y.toPrecision(5))];
}

export interface ChartData {
  histogram: { bins: { from: number; to: number; count: number; grade: string }[]; grades: string[] };
  shares: { groups: { label: string; counts: number[] }[]; grades: string[] };
  terms: { term: string; low: number; median: number; high: number; newQuestions: boolean }[];
  scree: number[];
  leaderboard: {
    measure: string;
    rows: { label: string; value: number; error: number; kind: 'winner' | 'family' | 'baseline' }[];
  };
  agreement: { points: [predicted: number, rated: number][] };
  bars: { measure: string; domain?: Scale; rows: { label: string; value: number; flagged?: boolean }[] };
  curves: { measure: string; domain?: Scale; curves: Curve[] };
  lines: { x: string; y: string; log?: boolean; dots?: boolean; lines: Curve['lines'] };
  intervals: {
    measure: string;
    /** Whether to draw a line at zero. */
    zero?: boolean;
    rows: { label: string; value: number; low: number; high: number; flagged?: boolean }[];
  };
}

export interface ScoreColumn {
  title: string;
  values: (string | number | null)[];
  /** The decimals shown, in a column of numbers. */
  digits?: number;
  /** The values that the column can be filtered by, in their order. */
  choices?: string[];
}

/** Dark blue for the best grade through to dark orange for the worst; told apart with any colour vision. */
export function gradeColour(position: number, grades: number): string {
  const along = grades > 1 ? position / (grades - 1) : 0;
  const fromMiddle = Math.abs(2 * along - 1);
  return along <= 0.5
    ? `hsl(208 ${25 + 35 * fromMiddle}% ${78 - 48 * fromMiddle}%)`
    : `hsl(${42 - 22 * fromMiddle} 75% ${84 - 40 * fromMiddle}%)`;
}

export const SERIES_COLOURS = ['#1f4f7a', '#c4561c', '#6b7480'];
