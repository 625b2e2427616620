/** Data that others published and that the repository may not carry. Skip its tests without it. */
export const thirdPartyDir: string | undefined = process.env.COUNCIL_TEST_DATA || undefined;
