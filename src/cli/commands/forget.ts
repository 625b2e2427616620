import { commandActor } from "../../../adapters/terminal/identity.ts";
import { forget } from "../../service/actions/forget.ts";
import { withStore } from "../with-store.ts";
import { print, remark } from "../output.ts";
import { readCouncil } from "../../service/actions/read.ts";

export function forgetCommand(id: string): Promise<void> {
  return withStore(async (service) => {
    const actor = commandActor();
    const { needsPosts } = (await readCouncil(service, actor, id)).charter;
    for (const gone of await forget(service, actor, id)) print(`Forgot council ${gone}.`);
    if (needsPosts) {
      remark(
        "The bot clears its posts within seconds if it is running, and otherwise when it next starts.",
      );
    }
  });
}
