export interface Calendar {
  timeZone: string;
  /** `closes` is local time, as 2027-01-31T18:00. */
  terms: { term: string; closes: string }[];
}
