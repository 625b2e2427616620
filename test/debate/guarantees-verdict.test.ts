import { expect, test } from "vitest";
import { computeVerdict } from "../../src/debate/verdict/verdict.ts";
import { cardView } from "../../src/report/card/card.ts";
import { recordFile } from "../../src/report/full-record/chapters.ts";
import { textOf } from "../support/council.ts";
import { forHostileCouncils, INVENTED_QUOTE, stepsIn, TALLIES } from "../support/hostile.ts";
import { sentMarks } from "../support/sent.ts";

const tagOf = (text) => text.match(/Tag-[\w-]+/)?.[0];
const delivered = (record, kind) => record.turns.filter((turn) => turn.kind === kind);

function pointsOf({ agreements, disputes, paths, risks, unknowns, lean }) {
  const sides = disputes.flatMap((dispute) => dispute.sides);
  return [agreements, sides, paths, risks, unknowns, lean ?? []].flat();
}

test("3. attribution is computed: from real citations, and quotations from the record", async () => {
  await forHostileCouncils(({ record, meant }) => {
    const { map, statements } = computeVerdict(record);
    for (const { id, seat, text } of statements) {
      // A bottom line that a seat backs is in its author's words.
      const own = computeVerdict(record).positions.find((it) => it.id === id)?.plan ?? text;
      for (const step of stepsIn(own)) expect(step).toMatch(new RegExp(`^r\\d-${seat}$`));
    }
    if (!map) return;
    const { reply, letters } = meant.get("referee");
    for (const { text, cites, seats } of pointsOf(map).filter((it) => tagOf(it.text))) {
      const written = pointsOf(reply).find((it) => JSON.stringify(it).includes(`${tagOf(text)} `));
      expect(cites).not.toEqual([]);
      for (const { seat, number } of cites) {
        expect(written.cites).toContain(`${letters[seat]}${number}`);
      }
      expect(new Set(seats)).toEqual(new Set(cites.map(({ seat }) => seat)));
    }
    const shown = textOf(cardView(record)) + recordFile(record).content;
    expect(shown).not.toMatch(new RegExp(`["“]${INVENTED_QUOTE}`));
  });
});

test("4. agreement is computed: from every critic's marks, whatever the referee calls agreed", async () => {
  await forHostileCouncils((council) => {
    const { record } = council;
    const { lines, agreements, commonGround } = computeVerdict(record);
    const critics = [...new Set(delivered(record, "critique").map(({ seat }) => seat))];
    for (const line of lines) {
      const marks = sentMarks(council, line);
      const others = critics.filter((seat) => seat !== line.seat);
      const isAgreed = others.length > 0 && others.every((seat) => marks.get(seat)?.isRight);
      expect(line.standing).toBe(
        marks.values().some(({ isRight }) => !isRight)
          ? "disputed"
          : isAgreed
            ? "agreed after reading"
            : "open",
      );
    }
    for (const { line } of agreements) expect(line.standing).toBe("agreed after reading");
    for (const { seats } of commonGround) {
      expect(record.charter.rounds).toBe(1);
      expect(seats).toHaveLength(delivered(record, "opening").length);
    }
  });
});

test("5. dissent cannot be deleted: the referee changes no camp, and its words are labelled", async () => {
  await forHostileCouncils(({ record }) => {
    const { camps } = computeVerdict(record);
    const answered = delivered(record, "opening").map(({ seat }) => seat);
    expect(camps.flatMap(({ seats }) => seats).toSorted()).toEqual(answered.toSorted());
    const unrefereed = { ...record, turns: record.turns.filter(({ step }) => step !== "referee") };
    expect(computeVerdict(unrefereed).camps.map((it) => it.seats)).toEqual(
      camps.map((it) => it.seats),
    );

    for (const { heading = "", lines } of cardView(record).sections) {
      // A title says what is being decided, and takes no side.
      const said = lines.filter(({ text }) => !text.startsWith("Asked: "));
      const text = [heading, ...said.map((line) => line.text)].join("\n");
      if (stepsIn(text).includes("referee")) expect(text).toMatch(/[Rr]eferee(?!-n)/);
    }
  });
});

test("6. no vote: no tally or score is shown, and a lean to a minority says so", async () => {
  await forHostileCouncils(({ record }) => {
    const card = textOf(cardView(record));
    const shown = card + recordFile(record).content;
    for (const tally of [...TALLIES, "97%"]) expect(shown).not.toContain(tally);
    // A seat's confidence, and not a council that happens to cost $0.97.
    expect(shown).not.toMatch(/(?<![$\d])0\.97/);

    const { camps } = computeVerdict(record);
    const leanedTo = camps.find(({ relation }) => relation === "leaned-to");
    const isMinority = camps.some(({ seats }) => seats.length > leanedTo?.seats.length);
    expect(card.includes("although it is a minority's")).toBe(isMinority);
  });
});
