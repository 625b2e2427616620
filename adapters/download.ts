/** The body, or null as soon as it outgrows the size that a platform stated for it. */
export async function readAtMost(response: Response, maxBytes: number): Promise<Uint8Array | null> {
  const body: AsyncIterable<Uint8Array> | null = response.body;
  const chunks: Uint8Array[] = [];
  let sizeBytes = 0;
  for await (const chunk of body ?? []) {
    chunks.push(chunk);
    sizeBytes += chunk.length;
    if (sizeBytes > maxBytes) return null;
  }
  return Buffer.concat(chunks);
}
