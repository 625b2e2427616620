import { closest } from "fastest-levenshtein";
import type { Config } from "../../../config/config.ts";
import type { ProviderSettings } from "../../../config/providers.ts";
import { plural } from "../../../text/text.ts";
import { errorMessage } from "../../../lib/errors.ts";
import { mustBeListed } from "../../../models/catalog.ts";
import { missingKey } from "../../../models/failure.ts";
import { hasList, listAllIds, listModels } from "../../../models/listing.ts";
import { familyName } from "../../../models/preference.ts";
import { fail, type Finding, note, ok } from "./finding.ts";

/** The provider's key, and each model that council.yaml names there. Listing is free. */
export async function checkProvider(
  config: Config,
  provider: ProviderSettings,
): Promise<Finding[]> {
  const subject = `Provider ${provider.name}`;
  const noKey = missingKey(provider);
  if (noKey) return [fail(subject, noKey.message)];
  const named = [...config.models, config.referee].flatMap((model) =>
    model?.provider === provider.name ? [model.id] : [],
  );
  if (!hasList(provider)) return checkCloud(provider, subject, named);
  try {
    const ids = await listedIds(provider, named);
    const models = [...new Set(named)].map((id) => checkModel(provider, id, ids));
    if (ids.length > 0)
      return [ok(subject, `lists ${plural(ids.length, "chat model")}`), ...models];
    const fix = provider.type === "ollama" ? "Download one with ollama pull" : "Check its address";
    return [fail(subject, `lists no chat model. ${fix}.`), ...models];
  } catch (error) {
    // A server need not have a list when council.yaml names its models.
    if (config.models.length > 0 && errorMessage(error).includes("sent no list")) {
      const unchecked = "sent no list of models, so its key and models are not checked.";
      return [note(subject, `${unchecked} Its address often ends in /v1.`)];
    }
    throw error;
  }
}

/** Only a paid call would show that a cloud serves a model to this account. */
async function checkCloud(
  provider: ProviderSettings,
  subject: string,
  named: string[],
): Promise<Finding[]> {
  const { name, type, baseUrl } = provider;
  if (named.length === 0) return [fail(subject, mustBeListed(provider))];
  if (type === "azure") await listAllIds(provider);
  const access =
    type === "azure"
      ? ok(subject, `takes the key at ${baseUrl}`)
      : note(subject, `is set up for ${baseUrl}, but its credentials are not checked.`);
  const unchecked = "not checked: only a paid call would tell. Ask a council to try it.";
  return [access, ...[...new Set(named)].map((id) => note(`Model ${name}/${id}`, unchecked))];
}

async function listedIds(provider: ProviderSettings, named: string[]): Promise<string[]> {
  const ids = (await listModels(provider)).map(({ id }) => id);
  return named.every((id) => ids.includes(id)) ? ids : listAllIds(provider);
}

function checkModel({ name, type }: ProviderSettings, id: string, ids: string[]): Finding {
  const subject = `Model ${name}/${id}`;
  if (ids.some((listed) => isNameFor(type, id, listed))) return ok(subject, "exists");
  if (type === "google" && familyName(id) !== "Gemini") {
    return note(subject, "not checked: only Gemini models are looked up at Google");
  }
  const nearest = ids.length > 0 ? ` The nearest is ${closest(id, ids)}.` : "";
  const fix = type === "ollama" ? `Run ollama pull ${id}, or change` : "Change";
  return fail(
    subject,
    `${name} does not list it, so it is retired or misspelt. ${fix} it in council.yaml.${nearest}`,
  );
}

/** Some providers answer to a name that their list does not hold. */
function isNameFor(type: ProviderSettings["type"], id: string, listed: string): boolean {
  if (id === listed) return true;
  if (type === "ollama") return listed === `${id}:latest`;
  if (type === "openrouter") return listed === id.replace(/:(nitro|floor|online)$/, "");
  const undated = listed.replace(/-\d{8}$/, "");
  return type === "anthropic" && undated === id.replace(/-(latest|0)$/, "");
}
