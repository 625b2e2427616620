import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { inEachChat } from "./scene.ts";

const ASK = "@council convene a council: should we use Redis queues or a Postgres table?";
const file = (name, content) => ({ files: [{ name, mimeType: "text/plain", content }] });
const site = createServer((request, response) => {
  response.writeHead(request.url.endsWith("=hushhush") ? 200 : 403, {
    "content-type": "text/plain",
  });
  response.end("The penalty is 900 a week.");
});
await new Promise((resolve) => site.listen(0, "127.0.0.1", resolve));
site.unref();
const HOST = `127.0.0.1:${site.address().port}`;

inEachChat(
  (scene) => {
    const sent = () =>
      scene.panel
        .calls()
        .map(({ prompt }) => prompt)
        .join("\n");

    test.each(["@council redo", "@council go deeper: polling", "@council invert that"])(
      "%j reads no deleted message, and an edited one as it stands",
      async (again) => {
        const thread = scene.say("Our jobs are slow.", file("kept.txt", "Peak is 40 a second."));
        const deleted = thread.say("I may quit.", { user: "Bo", ...file("cv.txt", "Bo's resume") });
        const edited = thread.say("The budget is 90k.", { user: "Cy" });
        thread.say(ASK, file("asked.txt", "Polling is every 50 ms."));
        await thread.card();
        expect(sent()).toMatch(/I may quit.*90k.*resume/s);

        scene.chat.deletePost(deleted.id);
        scene.chat.editPost(edited.id, "The budget is 50k.");
        scene.panel.clear();
        thread.say(again);
        const record = await thread.record(1);
        expect(sent() + JSON.stringify(record)).not.toMatch(/I may quit|90k|resume/);
        for (const kept of ["jobs are slow", "40 a second", "50 ms", "budget is 50k"])
          expect(sent()).toContain(kept);
      },
    );

    test("a message can be taken back before a waiting redo", async () => {
      const thread = scene.say(ASK);
      await thread.card();
      scene.panel.clear();
      const secret = thread.say("Off the record, I may quit.");
      thread.say(
        scene.panel.reads("@council you missed that we already run Redis", {
          intent: "redo",
          sure: false,
          fact: "we already run Redis",
        }),
      );
      const offer = await thread.whisper("I am not sure");
      scene.chat.deletePost(secret.id);
      void scene.chat.press(offer, "Redo", "Ada");
      await thread.card("", 1);
      expect(sent()).toContain("already run Redis");
      expect(sent()).not.toContain("I may quit");
    });

    test("no other council starts in a sealed thread, until it opens", async () => {
      const thread = scene.say(ASK.replace(":", ", ask the team first:"));
      await thread.status("ready, and sealed");
      scene.panel.clear();
      thread.say("@council convene a council: is a table enough?");
      await thread.whisper(/asking the team first in this thread.*until Ada opens it/);
      expect([scene.panel.calls(), thread.cards()]).toEqual([[], []]);
      thread.say("@council open it");
      await thread.card();
      thread.say("@council convene a council: is a table enough?");
      await thread.card("", 1);
    });

    test("a thread is not sealed while another council's card is on its way", async () => {
      const release = scene.panel.hold();
      onTestFinished(release);
      const thread = scene.say(ASK);
      await thread.status();
      thread.say("@council convene a council, ask the team first: is a table enough?");
      await thread.whisper("still at work in this thread");
      release();
      await thread.card();
    });

    test("a signed link is opened, and its signature goes no further", async () => {
      const { thread } = await scene.convene(`do we sign http://${HOST}/terms?sig=hushhush today?`);
      expect(sent()).toContain("900 a week");
      const record = JSON.stringify(await thread.record());
      expect(sent() + record + scene.chat.everything()).not.toContain("hushhush");
    });
  },
  { settings: () => ({ links: { hosts: [HOST] } }) },
);
