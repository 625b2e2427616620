import { RESULTS } from "../../council/record/decision.ts";
import { DECISION_CHARACTERS } from "../../council/record/decisions.ts";
import type { CouncilRecord } from "../../council/record/record.ts";
import { capitalise } from "../../text/text.ts";
import { encodeAction } from "../actions.ts";
import type { Form } from "../view.ts";
import { RESULT_WORDS } from "../words.ts";

export function reviewForm({ charter }: CouncilRecord, index: string): Form {
  const options = RESULTS.map((value) => ({ value, label: capitalise(RESULT_WORDS[value]) }));
  return {
    action: encodeAction("review", charter.id, index),
    title: "How did it turn out?",
    submit: "Record",
    fields: [
      { name: "result", label: "The decision…", kind: "choice", required: true, options },
      {
        name: "reason",
        label: "What happened?",
        kind: "paragraph",
        required: false,
        maxLength: DECISION_CHARACTERS,
      },
    ],
  };
}
