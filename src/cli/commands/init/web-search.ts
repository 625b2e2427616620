import type { Environment } from "../../../config/environment.ts";
import { resolveProviders } from "../../../config/providers.ts";
import { WEB_TYPES, type WebEntry } from "../../../config/research-file.ts";
import { SEARCH_SERVICES } from "../../../config/research.ts";
import type { Settings } from "../../../config/settings-file.ts";
import { httpUrl } from "../../../config/values.ts";
import { VENDORS } from "../../../config/vendors.ts";
import { remark } from "../../output.ts";
import type { Interview } from "./interview.ts";
import { type SourceSettings, yesOrNo } from "./source-settings.ts";

type Choice = WebEntry["type"] | "no";

/** Empty if web search stays as it is. */
export async function askForWebSearch(
  interview: Interview,
  settings: Settings,
  env: Environment,
): Promise<Pick<Partial<SourceSettings>, "research">> {
  const now = settings.research.web;
  const withKey = typesWithKey(interview, settings, env);
  const suggested = now?.type ?? withKey[0] ?? "tavily";
  remark("\nWeb search. A model writes queries from the thread, and they leave the company.");
  remark(`The services are ${WEB_TYPES.join(", ")}. All but searxng charge for searches.`);
  if (withKey.length > 0) remark(`You already have a key for ${withKey.join(", ")}.`);
  const type = await interview.offer<Choice>(
    `Search the web? Answer no, yes for ${suggested}, or a service.`,
    now?.type ?? "no",
    {
      show: (it) => it,
      read(answer) {
        const isOn = yesOrNo(answer);
        if (isOn !== null) return isOn ? suggested : "no";
        return WEB_TYPES.find((it) => it === answer.toLowerCase()) ?? null;
      },
      advice: `Answer no, yes or one of ${WEB_TYPES.join(", ")}`,
    },
  );
  if (type === (now?.type ?? "no")) return {};
  if (type === "no") return { research: { web: null } };
  if (type === "searxng") {
    const baseUrl = await interview.offer("SearXNG's address", SEARCH_SERVICES.searxng.baseUrl, {
      show: (it) => it,
      read: (answer) => httpUrl.safeParse(answer).data ?? null,
      advice: "Write it like https://search.example.com",
    });
    return { research: { web: { type, baseUrl } } };
  }
  const [variable = ""] =
    type === "tavily" ? [SEARCH_SERVICES.tavily.apiKeyEnv] : VENDORS[type].keyVariables;
  if (withKey.includes(type) || (await interview.ask(variable, `Key for ${type}`))) {
    return { research: { web: { type } } };
  }
  remark(`Web search stays as it was: ${type} needs a key.`);
  return {};
}

/** Counts the keys that were typed a moment ago. */
function typesWithKey(
  interview: Interview,
  settings: Settings,
  env: Environment,
): WebEntry["type"][] {
  const get = (name: string): string | null => interview.answers.get(name) ?? env.get(name);
  const providers = resolveProviders(settings, { ...env, get }, process.cwd());
  return WEB_TYPES.filter((type) => {
    const { apiKeyEnv } =
      (type === "tavily" ? SEARCH_SERVICES.tavily : providers.find((it) => it.type === type)) ?? {};
    return apiKeyEnv !== undefined && get(apiKeyEnv) !== null;
  });
}
