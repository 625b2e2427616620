import { pino } from "pino";
import { inviteLink } from "../../../../adapters/discord/checkup.ts";
import type { Config } from "../../../config/config.ts";
import { COMMAND } from "../../../lib/package.ts";
import { examine, fail, type Finding, note, ok } from "./finding.ts";

// A platform's SDK is loaded only when it has a token.

const NOT_SET_UP = `not set up. ${COMMAND} init adds it.`;
const DISCORD_ID = /^\d+$/;

export async function checkSlack(config: Config): Promise<Finding[]> {
  if (!config.slack) return [note("Slack", NOT_SET_UP)];
  const { botToken, appToken, apiUrl } = config.slack;
  const slack = await import("../../../../adapters/slack/checkup.ts");
  const log = pino({ level: "silent" });

  const bot = examine("Slack bot token", async () => {
    const { workspace, scopes } = await slack.checkBotToken(botToken, apiUrl, log);
    const granted = await examine("Slack scopes", () => {
      if (!scopes) return [note("Slack scopes", "not listed in Slack's answer, so not checked")];
      const { mentionOnly } = config.access;
      const gains = slack.checkScopes(scopes, { mentionOnly, usesGroups: usesSlackGroups(config) });
      return [
        ok("Slack scopes", `all that ${mentionOnly ? "mention-only mode" : "the bot"} needs`),
        ...gains.map((gain) => note("Slack app", gain)),
      ];
    });
    const threads = await examine("Slack threads", async () => {
      if (config.access.mentionOnly || scopes?.includes("channels:history") === false) return [];
      const untried =
        scopes?.includes("channels:read") === false
          ? "finding a channel takes the scope channels:read"
          : await slack.checkThreads(botToken, apiUrl, log);
      return [
        untried
          ? note("Slack threads", `not tried: ${untried}`)
          : ok("Slack threads", "the bot can read them"),
      ];
    });
    const isAllowed = config.access.workspaces?.includes(workspace) ?? true;
    const shutOut = `leaves out ${workspace}, so the bot refuses everyone there. Add it to the list.`;
    return [
      ok("Slack bot token", `installed in ${workspace}`),
      ...granted,
      ...threads,
      ...(isAllowed ? [] : [fail("access.workspaces", shutOut)]),
    ];
  });
  const app = examine("Slack app token", async () => {
    if (appToken === null) {
      return [note("Slack signing secret", "set, but only a request from Slack can test it")];
    }
    await slack.checkAppToken(appToken, apiUrl, log);
    return [ok("Slack app token", "can open Socket Mode")];
  });
  return [...(await bot), ...(await app)];
}

export async function checkDiscord(config: Config): Promise<Finding[]> {
  if (!config.discord) return [note("Discord", NOT_SET_UP)];
  const { token, apiUrl } = config.discord;
  const { checkToken } = await import("../../../../adapters/discord/checkup.ts");
  return examine("Discord token", async () => {
    const { id, readsMessages } = await checkToken(token, apiUrl);
    return [
      ok("Discord token", `accepted. To add the bot to a server: ${inviteLink(id)}`),
      checkIntent(readsMessages, !config.access.mentionOnly),
    ];
  });
}

export function checkAdmins({ access, slack, discord }: Config): Finding[] {
  if (!slack && !discord) return [];
  const { people = [], groups = [] } = access.admins ?? {};
  const roles = groups.filter((id) => DISCORD_ID.test(id));
  const reached = [...people, ...groups.filter((id) => !roles.includes(id))];
  const fix = "Add user ids to access.admins.people in council.yaml.";
  const subject = "Administrators";
  if (roles.length > 0 && !people.some((id) => DISCORD_ID.test(id)))
    return [
      note(subject, `a Discord role gets no direct message when a key or a budget fails. ${fix}`),
    ];
  if (reached.some((id) => (DISCORD_ID.test(id) ? discord : slack)))
    return [ok(subject, "named, to be told when a key or a budget fails")];
  return [
    note(subject, `none is named, so only the log says when a key or a budget fails. ${fix}`),
  ];
}

function checkIntent(isOn: boolean, isNeeded: boolean): Finding {
  const subject = "Discord intent";
  if (isOn) return ok(subject, "Message Content is on");
  if (!isNeeded) return ok(subject, "mention-only mode needs no Message Content");
  return fail(
    subject,
    "Message Content is off. Turn it on under Bot in the Developer Portal, or set access.mentionOnly.",
  );
}

function usesSlackGroups({ access, channels }: Config): boolean {
  return [access, ...channels.values().map((own) => own.access)]
    .flatMap((rules) => [rules?.convene, rules?.decide, rules?.admins])
    .some((allowList) => allowList?.groups.some((id) => !DISCORD_ID.test(id)));
}
