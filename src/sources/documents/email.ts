import PostalMime, { type Address } from "postal-mime";
import { NotRead } from "../not-read.ts";
import { type Contents, wholeFile } from "./contents.ts";
import { readHtml } from "./html/html.ts";
import { phrase } from "../../words/words.ts";

export async function readEmail(bytes: Uint8Array): Promise<Contents> {
  const mail = await PostalMime.parse(bytes, { rfc822Attachments: true });
  if (!mail.from && !mail.subject) throw new NotRead("broken");
  const headers = Object.entries({
    From: addressList(mail.from && [mail.from]),
    To: addressList(mail.to),
    Cc: addressList(mail.cc),
    // As it was written, since the sender's time zone decides what "tomorrow" meant.
    Date: mail.headers.find(({ key }) => key === "date")?.value,
    Subject: mail.subject,
  }).flatMap(([name, value]) => (value ? `${name}: ${value}` : []));
  // People see the HTML where there is any, and the plain text need not say the same.
  const body = mail.html ? readHtml(mail.html) : wholeFile(mail.text ?? "");
  const text = (await body.parts[0]?.read()) ?? "";

  const leftOut = new Map(body.leftOut);
  for (const [index, { filename, related }] of mail.attachments.entries()) {
    if (!related) leftOut.set(`attachment:${filename ?? index + 1}`, "unsupported");
  }
  if (text.includes("\ufffd")) leftOut.set("some characters", "not-utf-8");
  return {
    ...wholeFile([...headers, "", text].join("\n"), body.hasPictures),
    leftOut,
    advice: phrase("attach it by itself to have it read"),
  };
}

function addressList(addresses: Address[] = []): string {
  return addresses
    .flatMap((it) => it.group ?? it)
    .map(({ name, address }) => (name ? `${name} <${address}>` : address))
    .join(", ");
}
