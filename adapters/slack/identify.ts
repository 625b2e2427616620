import type { Press } from "../../src/chat/contract.ts";
import { within } from "../../src/lib/async.ts";
import { notice } from "../../src/view/sections.ts";
import { answerInThread } from "./answers.ts";
import { callSlack, failureText } from "./errors.ts";
import type { FormOrigin } from "./modals.ts";
import { isDirect, type Session } from "./session.ts";
import { personLocale, PROFILE_WAIT_MS } from "./people.ts";
import { inLanguage, phrase, t } from "../../src/words/words.ts";

/** Null if Slack cannot say who it is just now, which the person is told. */
export async function identify(
  session: Session,
  origin: FormOrigin,
  { id, name = id, team_id: team }: { id: string; name?: string; team_id?: string },
): Promise<Omit<Press, "id" | "action"> | null> {
  const asking = session.lookUpProfile(id);
  // Unlike an event, a press states its user's own workspace and username. For one of our
  // members that is account enough, and the profile only adds the name that they go by.
  const answering =
    team === session.workspace ? within(PROFILE_WAIT_MS, asking).catch(() => null) : asking;
  const { place } = origin;
  const identifying = answering.then((profile) => ({
    place,
    person: profile?.person ?? { id, name },
    direct: isDirect(place),
    outsider: session.isOutsider(profile, { team }),
    locale: profile?.locale,
  }));
  return lookUpFor(session, origin, id, identifying);
}

/** Waits for a look-up. If it fails, tells the user and gives null. */
export async function lookUpFor<T>(
  session: Session,
  origin: FormOrigin,
  id: string,
  lookup: Promise<T>,
): Promise<T | null> {
  try {
    return await callSlack(phrase("Could not look up a name on Slack"), () => lookup);
  } catch (error) {
    await inLanguage(await personLocale(session, id), async () => {
      const view = notice(
        `${failureText(error)}\n${t("Nothing was done. Try again in a minute.")}`,
      );
      await answerInThread(session, origin, { id, name: id }, { kind: "notice", view });
    });
    return null;
  }
}
