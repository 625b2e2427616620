/** Fixed, so that a run can be repeated. COUNCIL_TEST_SEED tries other cases. */
export const SEED = Number(process.env.COUNCIL_TEST_SEED || 1);

if (!Number.isSafeInteger(SEED)) throw new Error("COUNCIL_TEST_SEED must be a whole number.");
