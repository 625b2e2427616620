import { expect, test, vi } from "vitest";
import { replyTo, SAID } from "../fakes/panel.ts";
import { pdfOf } from "../support/pdf.ts";
import { onEachPlatform, SHORT_LEASE } from "./scene.ts";
import { WAIT } from "../support/thread.ts";

const FACT = "The penalty is 900 quatloos a week";
const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);
const MARKERS = /quatloos|Zanzibar|db-2|terms\.pdf|graph\.png|lock waits, which/;

/** Each seat quotes the fact, from whichever source its prompt has it in. */
function quoting({ prompt, context }) {
  const [, source] = new RegExp(`\\[(S\\d+)\\] terms.pdf p. 2: ${FACT}`).exec(context);
  const reply = JSON.parse(replyTo(prompt));
  const answer = `${reply.answer} [${source}]`;
  return JSON.stringify({ ...reply, answer, evidence: [{ source, quote: FACT }] });
}

onEachPlatform(
  (scene) => {
    test("a forward, an alert, a PDF and a screenshot reach every seat, and are forgotten", async () => {
      scene.panel.override({ kind: "opening" }, quoting);
      const thread = scene.say("The vendor wants an answer.", { user: "Grace" });
      thread.say("", {
        user: "Grace",
        forward: { user: "Linus", text: "Zanzibar will not extend." },
      });
      const alert = { title: "Disk 97% on db-2", fields: { Growth: "3 GB an hour" } };
      thread.say("", { user: "Grafana", bot: true, alert });
      const files = [
        {
          name: "terms.pdf",
          mimeType: "application/pdf",
          content: pdfOf(["Terms of service", FACT]),
        },
        { name: "graph.png", mimeType: "image/png", content: PNG },
      ];
      const release = scene.panel.hold();
      thread.say("@council convene a council: should we sign?", { files });
      await thread.status("about 8 calls");
      release();

      const card = await thread.card();
      expect(card.text).toMatch(new RegExp(`${SAID.majorityClaim}\\W+terms.pdf p. 2`));
      expect(card.text).toMatch(/Read 2 messages, 1 forward, terms.pdf and graph.png · /);
      expect(scene.panel.calls({ kind: "image" })).toHaveLength(1);
      const openings = scene.panel.calls({ kind: "opening" });
      expect(new Set(openings.map(({ context }) => context)).size).toBe(1);
      expect(openings).toHaveLength(3);
      for (const seen of [
        "Zanzibar will not extend.",
        "Grafana: Disk 97% on db-2",
        "3 GB an hour",
        SAID.image,
      ])
        expect(openings[0].context).toContain(seen);

      const { id } = (await thread.record()).charter;
      expect(await scene.store.images.find(id, "image-6")).toBeUndefined();
      await scene.council("forget", id);
      await vi.waitFor(
        () =>
          expect(
            thread
              .posts()
              .map(({ text }) => text)
              .join(),
          ).not.toMatch(MARKERS),
        WAIT,
      );
      expect(JSON.stringify(await scene.store.councils.load(id))).not.toMatch(MARKERS);
    });
  },
  { panel: { settings: { images: true } }, env: SHORT_LEASE },
);
