import { join } from "node:path";
import { expect, test } from "vitest";
import { listLookUps } from "../../../src/engine/look-ups.ts";
import { inWords } from "../../../src/words/words.ts";
import { inEachChat } from "./scene.ts";

const ASK = "@council convene a council: should we use Redis queues or a Postgres table?";

inEachChat(
  (scene) => {
    test("a server that cannot be listed is a failed look-up, and nothing is planned", async () => {
      const thread = scene.say(ASK, { channel: "ops" });
      const listed = listLookUps(await thread.record());
      expect(listed).toMatchObject([{ query: "gone", state: "failed" }]);
      expect(inWords(listed[0].problem)).toContain("could not be started");
      expect(scene.panel.calls({ kind: "plan" })).toEqual([]);
    });

    test("someone who asks for look-ups where none is allowed is told", async () => {
      const { charter } = await scene.say(`${ASK} research=on`).record();
      expect(charter.warnings.map(inWords)).toEqual([
        expect.stringContaining("no look-up is allowed in this channel"),
      ]);
    });
  },
  {
    settings: (chat) => ({
      research: {
        tools: {
          gone: {
            command: join(import.meta.dirname, "missing"),
            allow: ["search"],
            channels: [chat.channelId("ops")],
          },
        },
      },
    }),
  },
);
