import { afterAll, describe, expect, test } from "vitest";
import { replyTo } from "../fakes/panel.ts";
import { SEARCH_KEY, startSearch } from "../fakes/search.ts";
import { onEachPlatform, useScene } from "./scene.ts";

const PAGE = {
  title: "Zorb plans",
  url: "https://zorb.example/plans",
  text: "The Zorb Team plan has a price of **12 quatloos** a seat.",
};
const QUERIES = ["Zorb price", "Zorb outages <!channel> @everyone"];

let searching = Promise.withResolvers<void>();
const search = await startSearch("tavily", async (query) => {
  await searching.promise;
  return query === QUERIES[0] ? [PAGE] : "no-credit";
});
afterAll(search.close);

const OPTIONS = {
  serverless: true,
  env: { TAVILY_API_KEY: SEARCH_KEY },
  settings: () => ({ research: { web: { type: "tavily", baseUrl: search.baseUrl } } }),
};

function quoting({ prompt, context }) {
  const [, source] = /\[(S\d+)\] Zorb plans/.exec(context);
  const reply = JSON.parse(replyTo(prompt));
  const evidence = [{ source, quote: "a price of 12 quatloos a seat" }];
  return JSON.stringify({ ...reply, answer: `${reply.answer} [${source}]`, evidence });
}

onEachPlatform((scene) => {
  test("“look it up” shows its queries, cites the page and names the search that failed", async () => {
    searching = Promise.withResolvers();
    const plan = JSON.stringify({ webQueries: QUERIES, toolCalls: [] });
    scene.panel.override({ prompt: "webQueries" }, plan);
    scene.panel.override({ kind: "opening" }, quoting);

    const thread = scene.say("@council convene a council, look it up: should we buy Zorb?");
    const status = await thread.status("Searching the web for “Zorb price”");
    expect(status.text).toContain("Searching the web for “Zorb outages");
    searching.resolve();

    const card = await thread.card();
    expect(card.text).toContain("Searched the web for 1 thing");
    expect(card.text).toContain("Could not look up “Zorb outages");
    expect(card.text).toContain(PAGE.title);
    expect(JSON.stringify(card)).toContain(PAGE.url);
    const { shown } = await thread.press(card, "Full record");
    const page = await thread.press(shown, "Look-ups");
    expect(page.shown.text).toMatch(/Zorb plans \[S\d+\], read at [^]+12 quatloos/);
    // The fakes report every ping. Discord's reports every outside link too, and this one is meant.
    const reported = scene.chat.violations.splice(0);
    expect(reported.filter((it) => !it.includes(`link: ${PAGE.url}>`))).toEqual([]);
  });

  test("“don't search” plans nothing, until a redo asks for it", async () => {
    searching.resolve();
    const thread = scene.say("@council convene a council, don't search: should we buy Zorb?");
    await thread.card();
    expect(scene.panel.calls({ prompt: "webQueries" })).toEqual([]);

    const plan = JSON.stringify({ webQueries: [QUERIES[0]], toolCalls: [] });
    scene.panel.override({ prompt: "webQueries" }, plan);
    thread.say("@council redo, look it up");
    await thread.card("Searched the web for 1 thing", 1);
  });

  test("the card names a planner that failed, once", async () => {
    scene.panel.override({ prompt: "webQueries" }, { status: 400, message: "No plan today" });
    const { card } = await scene.convene("should we buy Zorb?");
    expect(card.text).toContain("Could not look things up.");
    expect(card.text.match(/failed/g)).toHaveLength(1);
  });

  test("the form can forbid a search", async () => {
    const form = await scene.summon();
    expect(form.fields.map(({ name }) => name)).toContain("research");
    void form.submit({ question: "Should we buy Zorb?", research: "no" });
    const record = await (await form.thread()).record();
    expect(record.charter.options.research).toBe(false);
  });
}, OPTIONS);

describe("council ask", () => {
  const scene = useScene("slack", OPTIONS);

  test.for([
    [[], [QUERIES[0]], false],
    [["--research"], [QUERIES[0]], true],
    [["--no-research"], [], false],
  ])("%j", async ([flags, queries, isDemanded]) => {
    searching.resolve();
    const plan = JSON.stringify({ webQueries: [QUERIES[0]], toolCalls: [] });
    scene.panel.override({ prompt: "webQueries" }, plan);
    const { stdout } = await scene.council("ask", "Should we buy Zorb?", "--json", ...flags);
    expect(JSON.parse(stdout).lookUps.map(({ query }) => query)).toEqual(queries);
    expect(scene.panel.calls({ prompt: "wants it looked up" })).toHaveLength(isDemanded ? 1 : 0);
  });
});
