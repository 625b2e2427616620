import { expect, test } from "vitest";
import { oneLine } from "../../src/text/text.ts";
import { verdictOf } from "../../src/council/verdict/verdict.ts";
import { cardView } from "../../src/views/card/card.ts";
import { recordFile } from "../../src/views/full-record/markdown.ts";
import { creditOf, wordingOf } from "../../src/views/words.ts";
import { textOf } from "../support/council.ts";
import { forHostileCouncils, INVENTED_QUOTE, stepsIn, TALLIES } from "../support/hostile.ts";
import { PLATFORMS } from "../support/platforms.ts";

const tagOf = (text) => text.match(/Tag-[\w-]+/)?.[0];
const delivered = (record, kind) => record.turns.filter((turn) => turn.kind === kind);

function pointsOf({ agreements, disputes, paths, risks, unknowns, lean }) {
  const sides = disputes.flatMap((dispute) => dispute.sides);
  return [agreements, sides, paths, risks, unknowns, lean ?? []].flat();
}

/** What one critic last wrote about a claim, read from its replies and not from the record. */
function lastMark({ record, meant }, critic, claim) {
  return delivered(record, "critique")
    .filter(({ seat }) => seat === critic)
    .flatMap(({ step }) => {
      const { reply, letters } = meant.get(step);
      const marks = reply.reviews.flatMap((review) => review.marks);
      return marks.filter((mark) => mark.claim === `${letters[claim.seat]}${claim.number}`);
    })
    .at(-1);
}

test("3. attribution is computed: from real citations, and quotations from the record", async () => {
  await forHostileCouncils(({ record, meant }) => {
    const { map, statements } = verdictOf(record);
    for (const { seat, text } of statements) {
      for (const step of stepsIn(text)) expect(step).toMatch(new RegExp(`^r\\d-${seat}$`));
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
    const { claims, readings } = verdictOf(record);
    const critics = [...new Set(delivered(record, "critique").map(({ seat }) => seat))];
    const shown = cardView(record).sections.filter(({ heading }) => heading?.startsWith("Agreed"));
    const quotations = [];
    for (const claim of claims) {
      const others = critics.filter((seat) => seat !== claim.seat);
      const marks = others.map((seat) => lastMark(council, seat, claim));
      const isAgreed = marks.length > 0 && marks.every((it) => it?.mark === "agree");
      expect(claim.standing.startsWith("agreed")).toBe(isAgreed);
      expect(claim.standing === "disputed").toBe(marks.some((it) => it?.mark === "dispute"));
      if (claim.standing === "agreed blind") for (const it of marks) expect(it.saidToo).toBe("Y1");
      if (isAgreed) quotations.push(`“${wordingOf(record).say(claim.text)}”`);
    }
    for (const { text } of shown.flatMap(({ lines }) => lines).filter((it) => it.style)) {
      expect(quotations).toContain(text.slice(0, text.lastIndexOf("”") + 1));
    }
    for (const { seats } of readings) {
      expect(record.charter.rounds).toBe(1);
      expect(seats).toHaveLength(delivered(record, "opening").length);
    }
  });
});

test.for(Object.keys(PLATFORMS))(
  "5. dissent cannot be deleted: every camp is on %s",
  async (name) => {
    const { fits, markup, visible } = PLATFORMS[name];
    await forHostileCouncils(({ record }) => {
      const { camps } = verdictOf(record);
      const answered = delivered(record, "opening").map(({ seat }) => seat);
      expect(camps.flatMap(({ seats }) => seats).toSorted()).toEqual(answered.toSorted());
      const unrefereed = {
        ...record,
        turns: record.turns.filter(({ step }) => step !== "referee"),
      };
      expect(verdictOf(unrefereed).camps.map((it) => it.seats)).toEqual(
        camps.map((it) => it.seats),
      );

      const card = cardView(record, fits);
      expect(fits(card)).toBe(true);
      const seen = visible(markup(card));
      for (const { seats, position } of camps) {
        const members = record.charter.seats.filter(({ id }) => seats.includes(id));
        const { heading, lines } = card.sections.findLast((it) =>
          members.every((seat) => it.heading?.includes(creditOf(record, seat))),
        );
        const last = record.turns.findLast(
          (it) => it.seat === position.seat && it.kind !== "failed",
        );
        expect(seats).toContain(position.seat);
        expect(position.text).toBe(last[last.kind].position);

        const words = wordingOf(record).say(position.text);
        const quoted = lines[0].text.slice(1, lines[0].text.lastIndexOf("”"));
        if (quoted !== words) {
          expect(quoted).toMatch(/.{20}…$/u);
          expect(words.startsWith(quoted.slice(0, -1))).toBe(true);
          expect(seen).toContain("… marks an excerpt");
        }
        expect(seen).toContain(heading);
        expect(seen).toContain(oneLine(quoted));
      }
      for (const { heading = "", lines } of card.sections) {
        const text = [heading, ...lines.map((line) => line.text)].join("\n");
        // A dispute stands under the heading of the referee's map.
        if (stepsIn(text).includes("referee"))
          expect(text).toMatch(/[Rr]eferee(?!-n)|^\nDisputed: /);
      }
    });
  },
);

test("6. no vote: no tally or score is shown, and a lean to a minority says so", async () => {
  await forHostileCouncils(({ record }) => {
    const card = textOf(cardView(record));
    const shown = card + recordFile(record).content;
    for (const tally of [...TALLIES, "97%", "0.97 "]) expect(shown).not.toContain(tally);

    const { camps } = verdictOf(record);
    const leanedTo = camps.find(({ relation }) => relation === "leaned-to");
    const isMinority = camps.some(({ seats }) => seats.length > leanedTo?.seats.length);
    expect(card.includes("leans to a minority")).toBe(isMinority);
  });
});
