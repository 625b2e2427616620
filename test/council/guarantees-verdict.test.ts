import { expect, test } from "vitest";
import { oneLine } from "../../src/text/text.ts";
import { verdictOf } from "../../src/council/verdict/verdict.ts";
import { cardView } from "../../src/views/card/card.ts";
import { presentationOf } from "../../src/views/presentation/presentation.ts";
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
    for (const { id, seat, text } of statements) {
      // A bottom line that a seat backs is in its author's words.
      const own = verdictOf(record).positions.find((it) => it.id === id)?.plan ?? text;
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
    const { claims, commonGround } = verdictOf(record);
    const critics = [...new Set(delivered(record, "critique").map(({ seat }) => seat))];
    const shown = cardView(record)
      .sections.flatMap(({ lines }) => lines)
      .filter(({ text }) => /; (all agree|undisputed|agreed by [\w ,]+)\)$/.test(text));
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
    for (const { text } of shown) {
      expect(quotations).toContain(text.slice(text.indexOf("“"), text.lastIndexOf("”") + 1));
    }
    for (const { seats } of commonGround) {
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
      for (const { seats, position, relation } of camps) {
        const credits = record.charter.seats
          .filter(({ id }) => seats.includes(id))
          .map((seat) => creditOf(record, seat));
        const { heading = "" } = card.sections.find(({ lines }) =>
          credits.every((credit) => lines.some((it) => it.style && it.text.startsWith(credit))),
        );
        expect(seats).toContain(position.seat);
        expect(heading.startsWith("Dissent")).toBe(relation === "dissent");
        expect(seen).toContain(
          oneLine(wordingOf(record, 120).say(position.bottomLine).replace(/…$/, "")),
        );
      }

      for (const { heading = "", lines } of card.sections) {
        // A title says what is being decided, and takes no side.
        const said = lines.filter(
          ({ text }) => !text.startsWith(presentationOf(record).title.slice(0, 20)),
        );
        const text = [heading, ...said.map((line) => line.text)].join("\n");
        if (stepsIn(text).includes("referee")) expect(text).toMatch(/[Rr]eferee(?!-n)/);
      }
    });
  },
);

test("6. no vote: no tally or score is shown, and a lean to a minority says so", async () => {
  await forHostileCouncils(({ record }) => {
    const card = textOf(cardView(record));
    const shown = card + recordFile(record).content;
    for (const tally of [...TALLIES, "97%"]) expect(shown).not.toContain(tally);
    // A seat's confidence, and not a council that happens to cost $0.97.
    expect(shown).not.toMatch(/(?<![$\d])0\.97/);

    const { camps } = verdictOf(record);
    const leanedTo = camps.find(({ relation }) => relation === "leaned-to");
    const isMinority = camps.some(({ seats }) => seats.length > leanedTo?.seats.length);
    expect(card.includes("leans to a minority")).toBe(isMinority);
  });
});
