import type { Failure } from "../engine/record/model.ts";
import { phrase, type Phrase } from "../words/words.ts";

/** A cause that the HTTP status alone would misname. */
export interface Cause extends Pick<Failure, "kind" | "scope"> {
  pattern: RegExp;
  say: (provider: string) => Phrase;
}

export const BAD_CERTIFICATE =
  /SELF_SIGNED_CERT|UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)|CERT_(HAS_EXPIRED|NOT_YET_VALID|UNTRUSTED|ALTNAME_INVALID)/;

/** A proxy's refusal has no error code, so it is known by its message. */
export const PROXY_REFUSAL = /Proxy [\w ]+\(40[137]\)/;

/** The first cause that matches is the one reported. */
export const CAUSES: Cause[] = [
  {
    pattern: PROXY_REFUSAL,
    kind: "blocked",
    say: (provider) =>
      phrase(
        "{provider} is behind a proxy that refused the call. Check the name and password in HTTPS_PROXY, and that the proxy allows this host.",
        { provider },
      ),
  },
  {
    pattern: /CERT_(HAS_EXPIRED|NOT_YET_VALID|ALTNAME_INVALID)/,
    kind: "blocked",
    say: (provider) =>
      phrase(
        "{provider} has a TLS certificate that is out of date or for another name. Check its address, or renew the certificate.",
        { provider },
      ),
  },
  {
    pattern: BAD_CERTIFICATE,
    kind: "blocked",
    say: (provider) =>
      phrase(
        "{provider} has a TLS certificate that is not trusted. Name its authority's file in NODE_EXTRA_CA_CERTS.",
        { provider },
      ),
  },
  {
    pattern: /model is not available in your (region|country)/i,
    kind: "blocked",
    scope: "model",
    say: (provider) =>
      phrase(
        "{provider} does not offer this model in the region that Council runs in. Use another model.",
        { provider },
      ),
  },
  {
    pattern:
      /unsupported_country|territory not supported|location is not supported|not available in your (region|country)/i,
    kind: "blocked",
    say: (provider) =>
      phrase(
        "{provider} does not serve the region that Council runs in. Run it elsewhere, or use another provider.",
        { provider },
      ),
  },
  {
    pattern: /organi[sz]ation must be verified/i,
    kind: "blocked",
    scope: "model",
    say: (provider) =>
      phrase(
        "{provider} keeps this model for verified organisations. Verify yours in the vendor's settings, or use another model.",
        { provider },
      ),
  },
  {
    pattern:
      /(n't|not) have access to (the |this )?model|use case details have not been submitted/i,
    kind: "unknown-model",
    say: (provider) =>
      phrase(
        "{provider} has not given this account access to the model. Ask for it in the vendor's console, or use another model.",
        { provider },
      ),
  },
  {
    pattern: /on-demand throughput isn.{1,6}t supported/i,
    kind: "unknown-model",
    say: (provider) =>
      phrase(
        "{provider} serves this model only through an inference profile. In council.yaml, put your region's prefix before its id, such as us. or eu., or give a profile's ARN.",
        { provider },
      ),
  },
  {
    pattern: /"quotaId":\s*"[^"]*PerDay[^"]*PerModel|free-models-per-day/,
    kind: "no-credit",
    scope: "model",
    say: (provider) =>
      phrase(
        "{provider} has no quota left today for this model. Use another model, or raise that account's limit.",
        { provider },
      ),
  },
  {
    pattern: /request too large for/i,
    kind: "rejected",
    say: (provider) =>
      phrase(
        "{provider} allows this account fewer tokens a minute than one request needs. Raise that limit, or lower contextTokens or replyTokens in council.yaml.",
        { provider },
      ),
  },
  {
    pattern: /requires more system memory|cudaMalloc failed/i,
    kind: "rejected",
    say: (provider) =>
      phrase(
        "{provider} has too little memory for this model and prompt. Use a smaller model, or lower contextTokens in council.yaml.",
        { provider },
      ),
  },
  {
    pattern: /no endpoints found that support image/i,
    kind: "rejected",
    say: (provider) =>
      phrase("{provider} has no host that takes images for this model. Use another model.", {
        provider,
      }),
  },
  {
    pattern: /no endpoints .{0,80}data policy/i,
    kind: "unknown-model",
    say: (provider) =>
      phrase(
        "{provider} has no host for this model that the account's data policy allows. Change its privacy settings, or use another model.",
        { provider },
      ),
  },
];
