/** One row of a table of costs. `usd` leaves out the calls whose price is unknown. */
export interface Tally {
  name: string;
  councils: number;
  calls: number;
  tokens: number;
  usd: number;
  unpricedCalls: number;
}

/** How many councils had each value, such as `split`. Those that have none are left out. */
export type Counts = Record<string, number>;

export interface Stats {
  total: Tally;
  byFlow: Tally[];
  byModel: Tally[];
  byChannel: Tally[];
  /** By convergence. */
  courses: Counts;
  lean: { followed: number; departed: number };
  /** By the result of the outcome review. */
  results: Counts;
}
