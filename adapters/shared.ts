import { ChatError } from "../src/chat/contract.ts";
import type { Form, View } from "../src/view/view.ts";

/** Tries each way to reach a person until one works. If none does, rejects as the last did. */
export async function byAnyRoute(routes: (() => Promise<unknown>)[]): Promise<void> {
  for (const [index, route] of routes.entries()) {
    try {
      await route();
      return;
    } catch (error) {
      if (index === routes.length - 1) throw error;
    }
  }
}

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
      const limit = `${maxBytes / 2 ** 20} MB`;
      throw new ChatError(`${name} is larger than ${limit}. Attach a smaller file.`, null);
    }
  }
  return Buffer.concat(chunks);
}

/** A command has no button to press again, so it gets one, and what was typed after it. */
export function lateForm({ title, action, fields }: Form): View {
  const typed = fields.flatMap((it) =>
    it.kind !== "person" && it.value ? `You wrote: ${it.value}` : [],
  );
  const lead = "The form did not open in time. This button opens it.";
  const lines = [lead, ...typed].map((text) => ({ text }));
  return { title: lead, sections: [{ lines }], buttons: [{ label: title, action }] };
}
