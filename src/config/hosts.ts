import { z } from "zod";

const ENTRY = /^(?:https?:\/\/)?(\*\.)?([^\s/\\?#@*]+?)(?::(\d{1,5}))?\/?$/i;
const HOSTNAME = /^([\w-]+(\.[\w-]+)*|\[[\da-f:]+\])$/;

export const HOST_ADVICE =
  'Write a host with no path or user, like docs.example.com, wiki:8443, "*.example.com" or "*"';

/** An entry of `links.hosts`, spelt as a parsed URL spells its host. Null if it is none. */
export function hostEntry(typed: string): string | null {
  const text = typed.trim();
  if (text === "*") return text;
  const [, wildcard = "", host = "", port] = ENTRY.exec(text) ?? [];
  const url = URL.parse(`http://${host}:${port ?? 80}`);
  const hostname = url?.hostname.replace(/\.$/, "") ?? "";
  return HOSTNAME.test(hostname) ? `${wildcard}${hostname}${port ? `:${Number(port)}` : ""}` : null;
}

export const host = z.string().transform((typed, context) => {
  const entry = hostEntry(typed);
  if (entry === null) context.addIssue(`is not one host. ${HOST_ADVICE}`);
  return entry ?? z.NEVER;
});
