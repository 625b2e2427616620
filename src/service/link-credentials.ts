// Credentials that stand in a link. Only their values are masked, so the models still see where it leads.

import { unescape } from "node:querystring";

export const MASK = "[secret masked]";

/** An earlier mask has a space in it, but does not end the link. */
const WORD = /(?:\[secret masked\]|\S)+/g;
/** People leave out the scheme, and another rule may have masked the host. */
const LINK_START = /:\\?\/\\?\/|\w\.[a-z]{2,24}(?::\d+)?[/?#]|\[secret masked\][/?]/i;

/** A value holds no `$`, brace or bracket, so code that builds a link stays readable. */
const PARAMETER = /(?<=[?&;#]|\\u0026)([\w.[\]-]{1,60})=((?:[\w%+/=~*!@:,.-])*[\w%+/=~*-])/g;
const SECRET_NAME =
  /(?:token|secret|signature|password|passwd|passcode|credentials?|(?:api|access|account|auth|private|secret|subscription|resource|rl)[_-]?key|sess(?:ion)?[_-]?id|authorization)\]?$|(?:^|[_.-])(?:sig|pwd|pass|auth|jwt|hmac|hm|otp|tempauth)$/i;
/** As often a country's code or a ticket's key, which are short. */
const DOUBTFUL_NAME = /(?:^|[_.-])(?:key|code|session|sid|ticket|sign|hash|invite)$/i;
const DOUBTFUL_CHARACTERS = 12;
/** Their values look random, and open nothing. */
const PUBLIC_NAME = /^(?:ref|sha|commit|rev|list|utm_\w+|\w+clid|(?:trace|request)_?id)$/i;

const USER = /(?<=:\/\/)([\w.%+~-]*)(:[^\s/?#"'<>`${}[\]]+)?(?=@)/g;
const FRAGMENT = /(?<=#)[\w+/=!-]{20,}/g;
/** Webhooks, Telegram's bots, links that reset or grant access, and JSON web tokens. */
const IN_PATH =
  /(?<=\/(?:webhooks\/\d+|hooks\/catch\/\d+|IncomingWebhook)\/)[\w/…-]+|(?<=\/bot)\d+:[\w…-]+|(?<=\/(?:hooks?|webhooks?|tokens?|invite|reset|reset[_-]password|password[_-]reset|magic[_-]link|verify)\/)(?=[a-z_-]{0,40}[A-Z\d])[\w.-]{16,}|\beyJ[\w-]{8,}\.[\w-]+\.[\w-]+/g;

export function maskLinkCredentials(text: string): string {
  return text.replace(WORD, (word) => (LINK_START.test(word) ? maskLink(word) : word));
}

function maskLink(link: string): string {
  return link
    .replace(USER, (whole, user: string, password?: string) =>
      password || looksRandom(user) ? MASK : whole,
    )
    .replace(PARAMETER, (whole, name: string, value: string) =>
      isCredential(name, value) ? `${name}=${MASK}` : whole,
    )
    .replace(FRAGMENT, (fragment) => (isMixed(fragment) ? MASK : fragment))
    .replace(IN_PATH, MASK);
}

function isCredential(name: string, value: string): boolean {
  if (SECRET_NAME.test(name)) return true;
  if (DOUBTFUL_NAME.test(name) && value.length >= DOUBTFUL_CHARACTERS) return true;
  // A mail scanner or a sign-in page carries another link, encoded, as a value.
  const decoded = unescape(value);
  const inner = decoded.matchAll(PARAMETER);
  if (inner.some(([, innerName = ""]) => SECRET_NAME.test(innerName))) return true;
  return !PUBLIC_NAME.test(name) && looksRandom(decoded);
}

function looksRandom(value: string): boolean {
  return /[\da-f]{32}/i.test(value) || (value.match(/[\w+/-]{20,}/g) ?? []).some(isMixed);
}

/** Words and headings seldom change between digits, capitals and small letters so often. */
function isMixed(run: string): boolean {
  const changes = run.match(/[a-z][A-Z\d]|[A-Z]\d|\d[A-Za-z]|[A-Z]{2}[a-z]/g) ?? [];
  return /[A-Z]/.test(run) && changes.length * 6 >= run.length;
}
