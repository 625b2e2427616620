import { expect, test } from "vitest";
import { cleanTopic } from "../../src/service/convene/clean.ts";
import { MASK, maskSecrets } from "../../src/service/secrets.ts";
import { phrase, verbatim } from "../../src/words/words.ts";

const RANDOM = "q7ZhT2mXw9LbK4vRc8YdN3pF";

// Each value is made up. `§` stands for the one that must go.
test.for([
  ["https://b.s3.amazonaws.com/a.pdf?X-Amz-Expires=300&X-Amz-Signature=§&x=1", "0a1b".repeat(16)],
  ["https://b.s3.amazonaws.com/a.pdf?X-Amz-Security-Token=§", "FwoG%2Fab%3D"],
  ["https://d1.cloudfront.net/a?Expires=1&Signature=§&v=2", "ab~cd-ef__"],
  ["https://storage.googleapis.com/b/a?X-Goog-Signature=§", "9f8e7d"],
  ["https://a.blob.core.windows.net/c/b?sv=2022-11-02&amp;sp=r&amp;sig=§", "ab%2Bc%3D"],
  ["https://cdn.discordapp.com/attachments/1/2/a.png?ex=65&hm=§&", "2481f3"],
  ["https://fn.azurewebsites.net/api/run?code=§", "abcdefghijklmnop=="],
  ["https://zoom.us/j/123?pwd=§", "hush"],
  ["example.com/report?api_key=§", "hush"],
  ["https://app.example/cb#access_token=§&token_type=bearer", "hush"],
  ["https://app.example/#/reset?resetToken=§", "hush"],
  ["https://mega.nz/file/abc#§", RANDOM],
  ["https://excalidraw.com/#json=§", `12,${RANDOM}`],
  ["https://files.example/get?t=§", RANDOM],
  ["https://safe.example/?url=§&v=1", "https%3A%2F%2Fa.example%2F%3Ftoken%3Dhush"],
  ["https://§@git.example/a.git", RANDOM],
  ["sftp://§@files.example/a", "ada:hush"],
  ["https://discord.com/api/webhooks/123/§", `${RANDOM}-a_b`],
  ["https://api.telegram.org/bot§/getMe", "123:AAb-c"],
  ["https://app.example/reset-password/§", RANDOM],
  ["https://app.example/a;jsessionid=§", "A1B2"],
  [String.raw`{"url":"https:\/\/a.example\/b?v=1\u0026token=§"}`, "hush"],
])("%s", async ([link, secret]) => {
  for (const text of [link, `See (${link}).`, `[the file](${link}), or <${link}|this>`]) {
    const masked = await maskSecrets(text.replaceAll("§", secret));
    expect(masked).toBe(text.replaceAll("§", MASK));
    expect(await maskSecrets(masked)).toBe(masked);
  }
});

test("a link whose host or first value another rule masks loses the rest too", async () => {
  for (const start of ["ada:hushhush@a.example/b?", `a.example/?id=AKIA${"QYLPMN5HHHFPZAM2"}&`])
    expect(await maskSecrets(`https://${start}token=hush`)).not.toContain("hush");
});

test.for([
  "https://team.slack.com/archives/C0123ABCD/p1700000000000100?thread_ts=1700000000.000100&cid=C0123ABCD",
  "https://jira.example/browse?key=PROJ-123&author=ada&keyword=tokens&code=DE",
  `https://github.com/a/b/blob/${"9a45c3c0".repeat(5)}/c.ts?ref=${"9a45c3c0".repeat(5)}#L10-L20`,
  "https://en.wikipedia.org/wiki/Queue#Implementation_in_PostgreSQL_15",
  "https://react.example/hooks/use-sync-external-store?utm_source=newsletter",
  "fetch(`https://api.example/a?token=${token}&admin=true`)",
  "ssh://git@git.example/a.git",
])("%s is left alone", async (link) => expect(await maskSecrets(link)).toBe(link));

test("no part of a topic keeps one, a source's own link included", async () => {
  const link = "https://a.example/b?sig=hush";
  const topic = await cleanTopic({
    question: link,
    aliases: [],
    sources: [{ kind: "sheet", name: link, part: link, link, text: link }],
    unread: [{ name: link, cause: "locked", detail: phrase("{why}", { why: verbatim(link) }) }],
  });
  expect(JSON.stringify(topic)).not.toContain("hush");
});
