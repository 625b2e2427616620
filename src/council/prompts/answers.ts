import { claimsOf } from "../debate/standings.ts";
import { type Position, positionsOf, type Statement } from "../debate/statements.ts";
import type { Anonymise } from "./anonymise.ts";
import { labelOf, OWN_LETTER } from "./labels.ts";
import { evidenceNote, fence, type ReaderView } from "./parts.ts";

/** Each seat's shown statements under its letter. A critic is reminded of its own marks. */
export function answersText(
  { debate, labels, anonymise }: ReaderView,
  shown: Statement[],
  critic?: string,
): string {
  const claims = new Map(claimsOf(debate).map((claim) => [claim.id, claim]));
  const marks = new Map(
    claimsOf(debate).map(({ id, marks }) => [id, marks.get(critic ?? "")?.mark]),
  );

  function answerOf(seat: string): string {
    const all = (kind: Statement["kind"]): Statement[] =>
      shown.filter((it) => it.seat === seat && it.kind === kind);
    const line = (title: string, statements: Statement[]): string[] =>
      statements.length > 0
        ? [`${title} ${statements.map(({ text }) => anonymise(text)).join(" | ")}`]
        : [];
    const claimLines = (claim: Statement): string[] => [
      `${labelOf(labels, claim)}. ${anonymise(claim.text)}${evidenceNote(claims.get(claim.id) ?? { evidence: [] })}`,
      ...(marks.get(claim.id) ? [`  Your mark: ${marks.get(claim.id)}`] : []),
      ...line(
        "  Its author stands by it:",
        all("stand").filter(({ about }) => about === claim.id),
      ),
      ...line(
        "  Its author concedes:",
        all("concede").filter(({ about }) => about === claim.id),
      ),
    ];
    return [
      ...positionLines(
        positionsOf(debate).find(({ id }) => id === all("position")[0]?.id),
        anonymise,
      ),
      ...all("claim").flatMap(claimLines),
      ...line("Objects:", all("objection")),
      ...line("Assumes:", all("assumption")),
      ...line("Risks:", all("risk")),
    ].join("\n");
  }

  return [...labels]
    .map(([seat, letter]) =>
      letter === OWN_LETTER
        ? fence("your-answer", answerOf(seat))
        : fence("answer", answerOf(seat), letter),
    )
    .join("\n");
}

function positionLines(position: Position | undefined, anonymise: Anonymise): string[] {
  if (!position) return [];
  const { bottomLine, plan } = position;
  return [`Bottom line: ${anonymise(bottomLine)}`, ...(plan ? [`How: ${anonymise(plan)}`] : [])];
}
