import type { types } from "@slack/bolt";
import type { ChatHandler } from "../../src/chat/contract.ts";
import { notice } from "../../src/view/sections.ts";
import type { View } from "../../src/view/view.ts";
import { callSlack, failureText } from "./errors.ts";
import type { FormOrigin } from "./modals.ts";
import { renderBlocks } from "./render.ts";
import { placeIn, type Session } from "./session.ts";
import { inLanguage, phrase, t } from "../../src/words/words.ts";

const MAX_HOME_BLOCKS = 100;

/** The tab is in no channel, so what is done there counts as done in the direct message beside it. */
export async function handleHome(
  session: Session,
  handler: ChatHandler,
  { user, channel, tab, event_ts: id }: types.AppHomeOpenedEvent,
): Promise<void> {
  if (tab !== "home") return;
  const place = placeIn(session, channel, null);
  const origin = { place, shownIn: null, depth: 0 };
  const view = await callSlack(phrase("Could not look up a name on Slack"), () =>
    session.lookUpProfile(user),
  ).then(
    (profile) =>
      inLanguage(profile?.locale, async () => {
        const page = await handler.onHome({
          id,
          place,
          person: profile?.person ?? { id: user, name: user },
          direct: true,
          // The event does not say where its user is from.
          outsider: session.isOutsider(profile, { team: undefined, shared: true }),
          locale: profile?.locale,
        });
        return renderHome(page, origin);
      }),
    // Without a notice, the tab would go on showing the last visit's lists as today's.
    (error: unknown) =>
      renderHome(notice(`${failureText(error)}\n${t("Open this tab again in a minute.")}`), origin),
  );
  await callSlack(phrase("Could not show the Home tab on Slack"), () =>
    session.client.views.publish({ user_id: user, view }),
  );
}

/** The buttons come first, since the page may be several screens long. */
function renderHome(page: View, origin: FormOrigin): types.HomeView {
  const rendered = renderBlocks(page, null);
  const blocks = [
    ...rendered.filter(({ type }) => type === "actions"),
    ...rendered.filter(({ type }) => type !== "actions"),
  ];
  const lines = [{ text: t("The rest does not fit here. Ask for it with /council.") }];
  const cut = renderBlocks({ title: "", sections: [{ lines, quiet: true }], buttons: [] }, null);
  return {
    type: "home",
    private_metadata: JSON.stringify(origin),
    blocks:
      blocks.length > MAX_HOME_BLOCKS ? [...blocks.slice(0, MAX_HOME_BLOCKS - 1), ...cut] : blocks,
  };
}
