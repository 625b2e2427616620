// What the models of a hostile council sent, worked out without the rules that are under test.
// Only whether a reply arrived is taken from the record.

const isShown = (prompt, id) => prompt.includes(`\n[${id}] `);

function arrived({ record, meant }, kind) {
  return record.turns
    .filter((turn) => turn.kind === kind)
    .toSorted((a, b) => a.round - b.round)
    .map((turn) => ({ ...turn, ...meant.get(turn.step) }));
}

/** Each critic's last mark on a line, with the last reason that it gave for disputing it. */
export function sentMarks(council, { seat: author, number }) {
  const marks = new Map();
  for (const { seat, step, reply, letters } of arrived(council, "critique")) {
    const id = `${letters[author]}${number}`;
    const { prompt } = council.sent.findLast((it) => it.step === step).call;
    if (seat === author || !isShown(prompt, id)) continue;
    const wrong = reply.reviews.flatMap((it) => it.wrong).find(({ line }) => line === id);
    const why = wrong?.why || marks.get(seat)?.why;
    if (wrong || reply.reviews.some(({ right }) => right.includes(id)))
      marks.set(seat, { isRight: !wrong, why });
  }
  return marks;
}

/** The answer and the bottom line that each seat ends on, with who wrote them. */
export function sentAnswers(council) {
  const held = new Map();
  for (const { seat, step, opening, reply } of arrived(council, "opening")) {
    // Prose is not the reply that was meant, and gives no bottom line.
    const { answer, bottomLine } = opening.unstructured ? { answer: opening.answer } : reply;
    held.set(seat, { author: seat, step, answer, bottomLine: bottomLine ?? opening.position });
  }
  for (const round of Map.groupBy(arrived(council, "critique"), (it) => it.round).values()) {
    const before = new Map(held);
    for (const { seat, step, reply, letters } of round) {
      const { backs, answer, bottomLine } = reply;
      const backed =
        backs === "mine" ? seat : Object.keys(letters).find((it) => letters[it] === backs);
      if (backed) held.set(seat, before.get(backed));
      else if (bottomLine) held.set(seat, { author: seat, step, answer: answer ?? "", bottomLine });
    }
  }
  return held;
}
