import { ChatError } from "../src/chat/contract.ts";
import { phrase } from "../src/words/words.ts";

/** The body of the file `name`. Rejects as soon as it outgrows `maxBytes`. */
export async function readAtMost(
  response: Response,
  name: string,
  maxBytes: number,
): Promise<Buffer> {
  const body: AsyncIterable<Uint8Array> | null = response.body;
  const chunks: Uint8Array[] = [];
  let sizeBytes = 0;
  for await (const chunk of body ?? []) {
    chunks.push(chunk);
    sizeBytes += chunk.length;
    if (sizeBytes > maxBytes) {
      const megabytes = maxBytes / 2 ** 20;
      throw new ChatError(
        phrase("{name} is larger than {megabytes} MB. Attach a smaller file.", { name, megabytes }),
        null,
      );
    }
  }
  return Buffer.concat(chunks);
}
