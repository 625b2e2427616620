import { TerminalSession } from "../../../adapters/terminal/session.ts";
import { InboundHandler } from "../../chat/inbound.ts";
import type { Config } from "../../config/config.ts";
import { hasCard } from "../../engine/steps.ts";
import { COMMAND } from "../../lib/package.ts";
import { errorMessage } from "../../lib/errors.ts";
import { choosePanel } from "../../models/panel.ts";
import { cardView } from "../../report/card/card.ts";
import { answerView } from "../../messages/answer.ts";
import { statusView } from "../../messages/status.ts";
import { listExchanges } from "../../report/presentation/exchanges.ts";
import { Foreground } from "../foreground.ts";
import { remark } from "../output.ts";
import { playDemo } from "./demo.ts";
import { councilLanguage } from "../../debate/language.ts";
import { inLanguage } from "../../words/words.ts";

const RESUME_MS = 3_000;
const WELCOME = `No Slack or Discord token is set, so this is a chat in the terminal.
Try: convene a council: should our job processor use Redis queues or a Postgres table?
Type a button's number to press it. Ctrl-C stops a council; "quit" leaves.
`;

export function chat(config: Config): Promise<void> {
  return Foreground.run(config, async (foreground) => {
    const catalog = await foreground.service.catalog();
    try {
      choosePanel(catalog, 1);
    } catch (error) {
      remark(
        `${errorMessage(error)}\nTo be asked for keys: ${COMMAND} init\nWith subscriptions and no key: ${COMMAND} ask --paste "QUESTION"\nMeanwhile, here is a replay of a sample council.\n`,
      );
      return playDemo(foreground);
    }
    for (const problem of catalog.problems) remark(problem);
    remark(WELCOME);
    const { runtime } = foreground;
    runtime.every(RESUME_MS, "resuming councils", () => runtime.reconcile());
    await converse(foreground);
  });
}

async function converse(foreground: Foreground): Promise<void> {
  const session = new TerminalSession();
  const handler = new InboundHandler(foreground.service, session.chat);
  const answersShown = new Map<string, number>();
  process.on("SIGINT", () => {
    if (!foreground.isWatching) session.close();
  });
  while (await session.converse(handler)) {
    const id = foreground.takeChanged();
    const record = id ? await foreground.watch(id) : null;
    if (!record || record.stop) continue;
    const [exchange] = listExchanges(record).slice(answersShown.get(record.charter.id));
    answersShown.set(record.charter.id, listExchanges(record).length);
    if (exchange) {
      session.show(inLanguage(councilLanguage(record), () => answerView(record, exchange)));
      continue;
    }
    // The progress display has shown the status, but not its buttons.
    session.show(
      inLanguage(councilLanguage(record), () =>
        hasCard(record) ? cardView(record) : { ...statusView(record), sections: [] },
      ),
    );
  }
  session.close();
}
