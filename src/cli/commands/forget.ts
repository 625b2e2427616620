import { operator } from "../../../adapters/terminal/identity.ts";
import { forget } from "../../service/actions/forget.ts";
import { withStore } from "../with-store.ts";
import { print, remark } from "../output.ts";

export function forgetCommand(id: string): Promise<void> {
  return withStore(async (store) => {
    const { place } = (await store.councils.load(id)).charter;
    for (const gone of await forget(store, id, operator())) print(`Forgot council ${gone}.`);
    if (place.platform !== "terminal") {
      remark(
        "The bot clears its posts within seconds if it is running, and otherwise when it next starts.",
      );
    }
  });
}
