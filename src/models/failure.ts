import { z } from "zod";
import type { ProviderSettings } from "../config/providers.ts";
import type { Failure, FailureKind } from "../engine/record/model.ts";
import { CAUSES, PROXY_REFUSAL } from "./causes.ts";
import { inEnglish, inWords, phrase, type Phrase } from "../words/words.ts";

/** What a failed request tells us. Vendors echo keys and prompts, so `text` is never shown. */
export interface Symptom {
  status: number | null;
  text: string;
  headers: Record<string, string>;
  /** Whether the request carried the reply's schema. */
  hadSchema?: boolean;
}

const loose = <T>(schema: z.ZodType<T>): z.ZodType<T | undefined> =>
  schema.optional().catch(undefined);

// The packages throw error classes, but put plain objects, in several shapes, into a stream.
const sdkError = z
  .object({
    statusCode: loose(z.number()),
    code: loose(z.union([z.number(), z.string()])),
    type: loose(z.string()),
    message: loose(z.string()),
    responseBody: loose(z.string()),
    responseHeaders: loose(z.record(z.string(), z.string())),
    cause: z.unknown(),
  })
  .partial()
  .catch({});

export function readSymptom(error: unknown): Symptom {
  // These quote the event that could not be read, and a model's words must not decide the kind.
  if (error instanceof Error && /^AI_(TypeValidation|JSONParse)Error$/.test(error.name)) {
    return { status: null, text: "", headers: {} };
  }
  const { statusCode, code, type, message, responseBody, responseHeaders } = sdkError.parse(error);
  const codeAsStatus = typeof code === "number" && code >= 400 ? code : null;
  return {
    status: statusCode ?? codeAsStatus,
    text: [code, type, message, responseBody, ...codesBehind(error)].join(" "),
    headers: responseHeaders ?? {},
  };
}

/** `fetch` keeps the real reason, such as a refused connection, a level or two down. */
function codesBehind(error: unknown, levels = 3): unknown[] {
  const { cause } = sdkError.parse(error);
  if (!cause || levels === 0) return [];
  const { code, message } = sdkError.parse(cause);
  return [code, PROXY_REFUSAL.exec(String(message))?.[0], ...codesBehind(cause, levels - 1)];
}

const NO_CREDIT =
  /insufficient[_ ](quota|balance|credits)|credit balance is too low|billing_(error|hard_limit|not_active)|(any|available) credits|spending limit|specified API usage limits|"quotaId":\s*"[^"]*PerDay/i;
const BAD_KEY =
  /API_KEY_INVALID|authentication_error|(invalid|incorrect)[_ ]api[_ ]key|API key (not valid|expired)/i;
const UNKNOWN_MODEL =
  /model_not_found|invalid[_ ]model|not a valid model|model identifier is invalid|model not (exist|found)|model\b.{0,80}(does not exist|decommissioned)/i;
const REFUSED = /content_filter|content_policy|invalid_prompt|requires moderation/i;
const TOO_LONG = /context[_ ](length|window|size)|prompt is too long|token count.{0,40}exceeds/i;
/** OpenRouter's 404 for a model that no host serves, and for one whose hosts take no schema. */
const NO_HOST = /no endpoints (found|available)/i;

export function failureKindOf({ status, text }: Symptom): FailureKind {
  if (status === 402 || NO_CREDIT.test(text)) return "no-credit";
  if (status === 429) return "rate-limited";
  if (status === 401 || BAD_KEY.test(text)) return "bad-key";
  if (status === 404 || status === 410 || UNKNOWN_MODEL.test(text)) return "unknown-model";
  if (REFUSED.test(text)) return "refused";
  if (status === 403) return "bad-key";
  if (status === null || status < 400 || status >= 500 || status === 408 || status === 409) {
    return /rate_limit/.test(text) ? "rate-limited" : "unavailable";
  }
  return "rejected";
}

export function classify(provider: ProviderSettings, symptom: Symptom): Failure {
  const mayBeTheSchema = symptom.hadSchema === true && NO_HOST.test(symptom.text);
  const cause = CAUSES.find(({ pattern }) => pattern.test(symptom.text));
  if (cause && !mayBeTheSchema) {
    // A router passes on one host's region block, and its other models still work.
    const isOneHost = cause.kind === "blocked" && symptom.text.includes('"provider_name"');
    const scope = isOneHost ? "model" : cause.scope;
    return { ...toFailure(cause.kind, cause.say(provider.name)), ...(scope && { scope }) };
  }
  const kind = mayBeTheSchema ? "rejected" : failureKindOf(symptom);
  return {
    ...toFailure(kind, explain(kind, provider, symptom)),
    retryAfterMs: retryAfterMs(symptom),
  };
}

/** A failure that no error announced, such as a blank reply. */
export function describeFailure(kind: FailureKind, provider: ProviderSettings): Failure {
  return toFailure(kind, explain(kind, provider, null));
}

export function missingKey({ name, apiKey, apiKeyEnv }: ProviderSettings): Failure | null {
  if (apiKey !== null || apiKeyEnv === undefined) return null;
  return toFailure(
    "bad-key",
    phrase("{provider} has no key. Set {variable}.", { provider: name, variable: apiKeyEnv }),
  );
}

export function toFailure(kind: FailureKind, said: Phrase): Failure {
  return { kind, message: inEnglish(() => inWords(said)), phrase: said, retryAfterMs: null };
}

function explain(kind: FailureKind, settings: ProviderSettings, symptom: Symptom | null): Phrase {
  const { name: provider, apiKeyEnv: variable } = settings;
  const status = symptom?.status ?? 0;
  const http = status >= 400 ? ` (HTTP ${status})` : "";
  const mayBeSerial = settings.type === "openai-compatible" && !settings.concurrency;
  const causes: Record<FailureKind, Phrase> = {
    refused: phrase("{provider} declined to answer. Reword the question, or use another model.", {
      provider,
    }),
    blank: phrase("{provider} sent an empty reply. Try again, or use another model.", { provider }),
    "cut-off": phrase(
      "{provider} reached the token limit before it finished. Use a model that reasons less.",
      { provider },
    ),
    timeout: mayBeSerial
      ? phrase(
          "{provider} did not answer in time. Try again, or raise roundSeconds in council.yaml. If it takes one request at a time, give it concurrency: 1.",
          { provider },
        )
      : phrase(
          "{provider} did not answer in time. Try again, or raise roundSeconds in council.yaml.",
          { provider },
        ),
    "bad-key": variable
      ? phrase("{provider} refused the key{http}. Check {variable}.", { provider, http, variable })
      : phrase("{provider} refused the key{http}. Give it an apiKeyEnv in council.yaml.", {
          provider,
          http,
        }),
    "no-credit": phrase(
      "{provider} is out of credit or quota. Add credit to that account, or raise its limit.",
      { provider },
    ),
    blocked: phrase("{provider} is closed to this account or machine. Use another provider.", {
      provider,
    }),
    "unknown-model": phrase(
      "{provider} does not serve this model{http}. Check the model id and the provider's address.",
      { provider, http },
    ),
    "rate-limited": phrase(
      "{provider} is limiting requests. Wait, or set a lower perMinute for it in council.yaml.",
      { provider },
    ),
    unavailable: whyUnavailable(provider, symptom, http),
    rejected: phrase("{provider} would not take the request{http}. {advice}", {
      provider,
      http,
      advice: howToBeAccepted(status, symptom?.text ?? ""),
    }),
    aborted: phrase("{provider} was not waited for: the call was stopped.", { provider }),
  };
  return causes[kind];
}

function whyUnavailable(provider: string, symptom: Symptom | null, http: string): Phrase {
  if (http !== "")
    return phrase("{provider} had a server error{http}. Try again later.", { provider, http });
  if (symptom && /cannot connect|fetch failed/i.test(symptom.text)) {
    return phrase("{provider} could not be reached. Check its address, and that it is running.", {
      provider,
    });
  }
  return phrase(
    "{provider} sent a broken or unfinished reply. Try again; if it persists, check its address.",
    { provider },
  );
}

function howToBeAccepted(status: number, text: string): Phrase {
  if (TOO_LONG.test(text))
    return phrase(
      "The prompt is too long for its window: shorten the context, or use a larger window. An admin can lower contextTokens in council.yaml.",
    );
  if (status === 413)
    return phrase(
      "It is too large: shorten the context, or raise the size limit of any proxy on the way.",
    );
  if (/max_completion_tokens/.test(text)) return phrase("Give it type: openai in council.yaml.");
  if (/response_format|schema/i.test(text) || NO_HOST.test(text))
    return phrase("Give it structuredOutput: false in council.yaml.");
  return phrase("Check that this is a chat model, or use another.");
}

function retryAfterMs({ headers, text }: Symptom): number | null {
  const header = headers["retry-after"];
  const geminiSeconds = /"retryDelay":\s*"([\d.]+)s"/.exec(text)?.[1];
  const waitMs = [
    Number(headers["retry-after-ms"]),
    Number(header) * 1000,
    Date.parse(header ?? "") - Date.now(),
    Number(geminiSeconds) * 1000,
  ].find((candidate) => Number.isFinite(candidate));
  return waitMs === undefined ? null : Math.max(0, Math.round(waitMs));
}
