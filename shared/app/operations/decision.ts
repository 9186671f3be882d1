/** What every operation is told about the decision that it carries out. */
export interface Decision {
  programme: string;
  /** Who decided, for the log. */
  by: string;
}
