import { clip, oneLine } from "../council/text.ts";
import { JSON_VERSION, timeOf } from "../views/json.ts";
import { dateOf } from "../views/words.ts";
import { withStore } from "./offline.ts";
import { print, printJson, remark } from "./output.ts";

export interface ListOptions {
  json?: true;
  limit: number;
}

export function list({ json, limit }: ListOptions): Promise<void> {
  return withStore(async ({ register }) => {
    const listings = await register.latest(limit);
    if (json) {
      const councils = listings.map(
        ({ id, status, convenedAt, question, flow, channel, decided, revisitOn }) => ({
          id,
          status,
          convenedAt: timeOf(convenedAt),
          question,
          flow,
          channel,
          decided: decided === 1,
          revisitOn,
        }),
      );
      return printJson({ version: JSON_VERSION, councils });
    }
    if (listings.length === 0) remark('No council yet. Try "council demo" or "council ask".');
    for (const { id, convenedAt, status, question, decided, revisitOn } of listings) {
      const due = revisitOn && revisitOn <= dateOf(Date.now()) ? "  (revisit due)" : "";
      print(
        `${id}  ${dateOf(convenedAt)}  ${(decided ? "decided" : status).padEnd(9)}  ${clip(oneLine(question), 80)}${due}`,
      );
    }
  });
}
