import { computeVerdict } from "../../debate/verdict/verdict.ts";
import { DISSENT_RESULTS, RESULTS } from "../../engine/record/people.ts";
import { type CouncilRecord, DECISION_CHARACTERS } from "../../engine/record/record.ts";
import { currentStances } from "../../report/presentation/stances.ts";
import { dissentSentences, resultWords } from "../../report/wording.ts";
import { capitalise } from "../../text/text.ts";
import { encodeAction } from "../../view/buttons.ts";
import { present } from "../../view/sections.ts";
import type { Field, Form } from "../../view/view.ts";
import { t } from "../../words/words.ts";

/** Whether the models ended apart, or a person objects. */
export function hasDissent(record: CouncilRecord): boolean {
  return (
    computeVerdict(record).camps.length > 1 || currentStances(record).some(({ objects }) => objects)
  );
}

export function reviewForm(record: CouncilRecord, index: string): Form {
  const options = RESULTS.map((value) => ({ value, label: capitalise(resultWords()[value]) }));
  return {
    action: encodeAction("review", record.charter.id, index),
    title: t("How did it turn out?"),
    submit: t("Save"),
    fields: present<Field>([
      { name: "result", label: t("The decision…"), kind: "choice", required: true, options },
      hasDissent(record) && {
        name: "dissent",
        label: t("Was the dissent right?"),
        kind: "choice",
        required: false,
        options: DISSENT_RESULTS.map((value) => ({ value, label: dissentSentences()[value] })),
      },
      {
        name: "reason",
        label: t("What happened?"),
        kind: "paragraph",
        required: false,
        maxLength: DECISION_CHARACTERS,
      },
    ]),
  };
}
