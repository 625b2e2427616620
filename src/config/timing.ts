export const LEASE_SECONDS = 8;

const READER_MS = 5_000;
const LOOK_UPS_MS = 20_000;
const TOOL_LIST_MS = 5_000;

/** How long things may take. All but the last three follow from the lease's length. */
export interface Timing {
  leaseMs: number;
  /** A lease outlives three missed renewals. */
  renewMs: number;
  /** The pause between two looks for work that nobody is doing. */
  reconcileMs: number;
  /** A council that has moved within this long is left to whoever moved it. */
  graceMs: number;
  /** A message or a job that has been claimed for this long was with a process that died. */
  abandonedMs: number;
  /** A worker that has been gone for this long is not just restarting. */
  restartMs: number;
  /** A person who has waited this long for the reader is given buttons instead. */
  readerMs: number;
  /** For all of a council's look-ups together. */
  lookUpsMs: number;
  /** A council is convened without the tools of a server that takes longer to list them. */
  toolListMs: number;
}

export function timingForLease(leaseSeconds: number): Timing {
  const share = (fraction: number): number => Math.round(leaseSeconds * 1000 * fraction);
  return {
    leaseMs: share(1),
    renewMs: share(1 / 4),
    reconcileMs: share(1 / 4),
    graceMs: share(3 / 8),
    abandonedMs: share(3 / 4),
    restartMs: share(4),
    readerMs: READER_MS,
    lookUpsMs: LOOK_UPS_MS,
    toolListMs: TOOL_LIST_MS,
  };
}
