import { expect, test } from "vitest";
import { exportedFile } from "../../../src/chat/exported-file.ts";
import { NO_QUESTION } from "../../../src/council/record/topic.ts";
import { exportFile } from "../../../src/service/actions/export.ts";
import { convene, run, scripted } from "../../support/council.ts";

test.each(["Should we promote Person 1?", NO_QUESTION])(
  "nothing of the thread is left: %s",
  (question) => {
    const aliases = [
      { label: "Person 1", name: "Ada" },
      { label: "Person 2", name: "Secret Sam" },
    ];
    const played = run(
      convene({
        question,
        aliases,
        context: "Secret pay",
        unread: [{ name: "Secret.pdf", cause: "locked" }],
      }),
      scripted({}),
    );
    const record = {
      ...played,
      turns: [
        { kind: "summary", step: "summary", seat: null, round: 0, summary: "Secret gist" },
        ...played.turns,
      ],
      endedPauses: [{ gate: "r1", fact: "Secret fact" }],
    };
    expect(exportedFile(record, "html").content).toMatch(
      /Secret.pdf.*Secret Sam.*Secret pay.*Secret gist.*Secret fact/s,
    );
    for (const { content } of [
      exportedFile(record, "html-no-context"),
      exportFile(record, "adr", { context: false }),
    ]) {
      expect(content).not.toContain("Secret");
      expect(content.includes("Ada")).toBe(question !== NO_QUESTION);
    }
  },
);
