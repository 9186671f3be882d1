/** A cell of a file that Lectern writes. Null is an empty cell. */
export type Cell = string | number | null;
