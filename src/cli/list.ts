import { clip, oneLine } from "../council/text.ts";
import { print, remark, withStore } from "./setup.ts";

export function list(): Promise<void> {
  return withStore(async ({ register }) => {
    const councils = await register.latest(20);
    if (councils.length === 0) remark('No council yet. Try "council demo" or "council ask".');
    for (const { id, convenedAt, status, question } of councils) {
      const date = new Date(convenedAt).toISOString().slice(0, 10);
      print(`${id}  ${date}  ${status.padEnd(8)}  ${clip(oneLine(question), 80)}`);
    }
  });
}
