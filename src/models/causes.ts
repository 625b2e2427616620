import type { Failure } from "../engine/record/model.ts";

/** A cause that the HTTP status alone would misname. */
export interface Cause extends Pick<Failure, "kind" | "scope"> {
  pattern: RegExp;
  /** Follows the provider's name. */
  message: string;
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
    message:
      "is behind a proxy that refused the call. Check the name and password in HTTPS_PROXY, and that the proxy allows this host.",
  },
  {
    pattern: /CERT_(HAS_EXPIRED|NOT_YET_VALID|ALTNAME_INVALID)/,
    kind: "blocked",
    message:
      "has a TLS certificate that is out of date or for another name. Check its address, or renew the certificate.",
  },
  {
    pattern: BAD_CERTIFICATE,
    kind: "blocked",
    message:
      "has a TLS certificate that is not trusted. Name its authority's file in NODE_EXTRA_CA_CERTS.",
  },
  {
    pattern: /model is not available in your (region|country)/i,
    kind: "blocked",
    scope: "model",
    message: "does not offer this model in the region that Council runs in. Use another model.",
  },
  {
    pattern:
      /unsupported_country|territory not supported|location is not supported|not available in your (region|country)/i,
    kind: "blocked",
    message:
      "does not serve the region that Council runs in. Run it elsewhere, or use another provider.",
  },
  {
    pattern: /organi[sz]ation must be verified/i,
    kind: "blocked",
    scope: "model",
    message:
      "keeps this model for verified organisations. Verify yours in the vendor's settings, or use another model.",
  },
  {
    pattern:
      /(n't|not) have access to (the |this )?model|use case details have not been submitted/i,
    kind: "unknown-model",
    message:
      "has not given this account access to the model. Ask for it in the vendor's console, or use another model.",
  },
  {
    pattern: /on-demand throughput isn.{1,6}t supported/i,
    kind: "unknown-model",
    message:
      "serves this model only through an inference profile. In council.yaml, put your region's prefix before its id, such as us. or eu., or give a profile's ARN.",
  },
  {
    pattern: /"quotaId":\s*"[^"]*PerDay[^"]*PerModel|free-models-per-day/,
    kind: "no-credit",
    scope: "model",
    message:
      "has no quota left today for this model. Use another model, or raise that account's limit.",
  },
  {
    pattern: /request too large for/i,
    kind: "rejected",
    message:
      "allows this account fewer tokens a minute than one request needs. Raise that limit, or lower contextTokens or replyTokens in council.yaml.",
  },
  {
    pattern: /requires more system memory|cudaMalloc failed/i,
    kind: "rejected",
    message:
      "has too little memory for this model and prompt. Use a smaller model, or lower contextTokens in council.yaml.",
  },
  {
    pattern: /no endpoints found that support image/i,
    kind: "rejected",
    message: "has no host that takes images for this model. Use another model.",
  },
  {
    pattern: /no endpoints .{0,80}data policy/i,
    kind: "unknown-model",
    message:
      "has no host for this model that the account's data policy allows. Change its privacy settings, or use another model.",
  },
];
