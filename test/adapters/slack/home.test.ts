import { expect, it } from "vitest";
import { setUp, view } from "./harness.ts";

it("answers a press on the Home tab in a modal, as if in the direct message", async () => {
  const { slack, acts, answers } = await setUp();
  answers.home = view("Lists", "Go");
  answers["do:Go"] = { kind: "notice", view: view("Refused") };
  const { shown } = await slack.press(await slack.openHome(), "Go");
  expect([shown.raw.type, shown.text]).toEqual(["modal", expect.stringContaining("Refused")]);
  const visitor = { place: { channel: slack.channelId("dm") }, direct: true, outsider: false };
  expect(acts).toMatchObject([visitor, visitor]);
});

it("keeps its buttons within 100 blocks, and says that the rest is cut", async () => {
  const { slack, answers } = await setUp();
  const sections = Array.from({ length: 120 }, (_, at) => ({ lines: [{ text: `Row ${at}` }] }));
  answers.home = { ...view("Lists", "Go"), sections };
  const { raw, text, buttons } = await slack.openHome();
  expect([raw.blocks.length, buttons]).toEqual([100, ["Go"]]);
  expect(text).toMatch(/Row 97\nThe rest does not fit/);
});

it("says so when Slack will not name the visitor just now", async () => {
  const { slack, acts } = await setUp();
  slack.disturb("users.info", { retryAfter: 30 });
  expect((await slack.openHome()).text).toMatch(/rate.limit[^]*Open this tab again/i);
  expect(acts).toEqual([]);
});
