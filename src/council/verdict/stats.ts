/** One row of a table of costs. `usd` leaves out the calls whose price is unknown. */
export interface Tally {
  name: string;
  councils: number;
  calls: number;
  tokens: number;
  usd: number;
  unpricedCalls: number;
}

/** Councils counted by some answer about them. Those with no answer are left out. */
export type Counts = Record<string, number>;

export interface Stats {
  total: Tally;
  byFlow: Tally[];
  byModel: Tally[];
  byChannel: Tally[];
  courses: Counts;
  lean: { followed: number; departed: number };
  results: Counts;
}
