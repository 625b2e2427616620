import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, expect, test, vi } from "vitest";
import { ChatError } from "../../../src/chat/contract.ts";
import { verbatim } from "../../../src/words/words.ts";
import { SEARCH_KEY, startSearch } from "../../fakes/search.ts";
import { WAIT } from "../../support/thread.ts";
import { inEachChat } from "./scene.ts";

const TECHNICAL = /yaml|_KEY|budget\.|per[A-Z]/;
// A quarter of this is how often alerts are looked for.
const env = { LEASE_SECONDS: "2" };

const toldTo = ({ chat }, user, about = "") =>
  chat
    .roots(chat.channelId("dm", user))
    .map(({ text }) => text)
    .filter((text) => text.includes(about));
const told = (scene, user, about, count = 1) =>
  vi.waitFor(() => {
    expect(toldTo(scene, user, about)).toHaveLength(count);
    return toldTo(scene, user, about).at(-1);
  }, WAIT);
const delivered = (scene, platform) =>
  vi.waitFor(
    async () => expect(await scene.store.alerts.due(platform, Date.now() + 3_600_000)).toEqual([]),
    WAIT,
  );

const search = await startSearch("tavily", () => "no-credit");
afterAll(search.close);

inEachChat(
  (scene, platform) => {
    test("a refused key is told once to each administrator, even one who was out of reach", async () => {
      const { port } = scene.chat;
      const send = port.sendDirect.bind(port);
      const closed = vi.fn(async (to, view) => {
        if (to.id === scene.chat.idOf("Max")) throw new ChatError(verbatim("closed"), null);
        await send(to, view);
      });
      port.sendDirect = closed;
      scene.chat.joinGroup("Joy", "S0OPS");
      scene.panel.override({ model: "gemini" }, { status: 401, message: "bad fake-panel-key" });
      const { card, thread } = await scene.convene("should we sell the zeppelin?");
      expect(card.text).toContain("google refused the key (HTTP 401). An admin can fix that.");
      expect((await thread.status()).text + card.text).not.toMatch(TECHNICAL);
      const { shown } = await thread.press(card, "Full record");
      expect(shown.text).not.toMatch(TECHNICAL);
      const alert = await told(scene, "Lin", "Check PANEL_API_KEY");
      expect(alert).not.toMatch(/zeppelin|fake-panel-key/);
      await vi.waitFor(() => expect(closed.mock.calls.length).toBeGreaterThan(2), WAIT);
      expect(toldTo(scene, "Max")).toEqual([]);

      port.sendDirect = send;
      await scene.restart();
      await scene.convene("should we sell the barge?");
      await delivered(scene, platform);
      const counts = ["Lin", "Max", "Joy", "Ada"].map(
        (user) => toldTo(scene, user, "PANEL_API_KEY").length,
      );
      expect(counts).toEqual([1, 1, platform === "slack" ? 1 : 0, 0]);
    });

    test("a search service that is out of credit is told with its variable", async () => {
      const plan = JSON.stringify({ webQueries: ["Zorb price"], toolCalls: [] });
      scene.panel.override({ prompt: "webQueries" }, plan);
      const { card } = await scene.convene("should we buy Zorb?");
      expect(card.text).not.toMatch(TECHNICAL);
      expect(await told(scene, "Lin", "TAVILY_API_KEY")).toMatch(
        /^The credits at Tavily are used up/,
      );
    });

    test("a budget with no room is told once, to that channel's administrators too", async () => {
      for (const subject of ["cache", "queue"]) {
        const thread = scene.say(`@council convene a council: change the ${subject}?`, {
          channel: "frugal",
        });
        const { text } = await thread.whisper(/budget for today.*An admin can change that\./);
        expect(text).not.toMatch(TECHNICAL);
        await scene.chat.settled();
      }
      await delivered(scene, platform);
      const setting = `channels.${scene.chat.channelId("frugal")}.budget.perDayUsd`;
      for (const user of ["Lin", "Kim"])
        expect(await told(scene, user, setting)).toContain("no room for a request: $0.00 of $0.05");
      expect(toldTo(scene, "Kim")).toHaveLength(1);
    });

    test("a budget near its end is told before anyone is refused", async () => {
      const place = {
        platform,
        workspace: scene.chat.workspaceId,
        channel: scene.chat.channelId("busy"),
        thread: null,
      };
      const earlier = {
        key: "earlier",
        place,
        person: null,
        fingerprint: null,
        usd: 80,
        calls: 0,
        tokens: 0,
      };
      await scene.store.charges.reserve(earlier, () => {});
      await scene.convene("should we hire?", { channel: "busy" });
      await scene.convene("should we move?", { channel: "busy" });
      await delivered(scene, platform);
      expect(await told(scene, "Lin", "near its end")).toMatch(
        /monthly.*of \$100\.00[^]*perMonthUsd/,
      );
    });

    test("only an administrator sees the spend by channel and person, and never in public", async () => {
      await scene.convene("should we merge?", { channel: "private-deals", user: "Eve" });
      await scene.convene("should I quit?", { channel: "dm", user: "Eve" });
      scene.say(scene.panel.reads("@council what are you for", { intent: "help" }), {
        channel: "lobby",
        user: "Bo",
      });
      await scene.chat.settled();
      const usage = async (user, channel = "general") =>
        (await scene.chat.command("usage", { user, channel })).shown.text;

      const text = await usage("Lin");
      for (const name of [
        "#busy",
        "#lobby",
        "Direct messages",
        "Private and other channels",
        "Eve",
        "Bo",
      ])
        expect(text).toMatch(new RegExp(`• ${name}: (\\$|less)`));
      expect(text).not.toContain("deals");
      expect(await usage("Lin", "private-deals")).toContain("#private-deals");
      expect(await usage("Ada")).not.toContain("by channel");
      expect(await usage("Kim", "frugal")).not.toMatch(/#busy|Eve/);

      scene.say("@council usage", { user: "Lin" });
      await scene.chat.settled();
      const reply = scene.chat.privates("Lin").at(-1);
      expect(reply.text.includes("#busy")).toBe(!reply.isPublic);
      expect(toldTo(scene, "Lin", "#busy")).toHaveLength(reply.isPublic ? 1 : 0);
    });
  },
  {
    env: { ...env, TAVILY_API_KEY: SEARCH_KEY },
    settings: ({ idOf, channelId }) => ({
      access: {
        discordDirectMessages: true,
        admins: { people: [idOf("Lin"), idOf("Max")], groups: ["S0OPS"] },
      },
      budget: { councilsPerPersonPerDay: 100, perDayUsd: 500, perMonthUsd: 500 },
      research: { web: { type: "tavily", baseUrl: search.baseUrl } },
      channels: {
        [channelId("frugal")]: {
          budget: { perDayUsd: 0.05 },
          access: { admins: { people: [idOf("Kim")] } },
        },
        [channelId("busy")]: { budget: { perMonthUsd: 100 } },
      },
    }),
  },
);

inEachChat(
  (scene) => {
    test("a key that fails in the reader's call is told", async () => {
      scene.panel.override({ kind: "reader" }, { status: 402 });
      scene.say("@council what are you for");
      expect(await told(scene, "Lin", "out of credit")).toContain("PANEL_API_KEY");
    });
  },
  { env, settings: ({ idOf }) => ({ access: { admins: { people: [idOf("Lin")] } } }) },
);

inEachChat((scene) => {
  test("with no administrator, the fix is in the log and the terminal", async () => {
    scene.panel.override({ model: "gemini" }, { status: 401 });
    const { thread } = await scene.convene("should we sell?");
    expect(scene.chat.everything()).not.toMatch(TECHNICAL);
    expect(JSON.stringify(scene.takeComplaints())).toContain("The key is read from PANEL_API_KEY");
    const { charter } = await thread.record();
    expect(JSON.stringify(await scene.council("show", charter.id))).toContain("PANEL_API_KEY");
  });
});

const refuser = createServer((_request, response) => response.writeHead(401).end("{}"));
await once(refuser.listen(0, "127.0.0.1"), "listening");
afterAll(() => void refuser.close());

inEachChat(
  (scene) => {
    test("a key that is refused when the models are listed is told", async () => {
      const { text } = await scene
        .say("@council convene a council: lease or buy?")
        .whisper("No model is available");
      expect(text).toContain("openai refused the key (HTTP 401). An admin can fix that.");
      expect(text).not.toMatch(TECHNICAL);
      await told(scene, "Lin", "Check PANEL_API_KEY");
    });
  },
  {
    env,
    settings: ({ idOf }) => ({
      access: { admins: { people: [idOf("Lin")] } },
      providers: {
        openai: {
          baseUrl: `http://127.0.0.1:${refuser.address().port}/v1`,
          apiKeyEnv: "PANEL_API_KEY",
        },
      },
      models: undefined,
      referee: undefined,
    }),
  },
);
