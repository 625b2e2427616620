import type { CouncilRecord } from "../../council/record/record.ts";
import { openDisputes } from "../../council/verdict/paths.ts";
import { computeVerdict } from "../../council/verdict/verdict.ts";
import { encodeAction } from "../actions.ts";
import { present } from "../sections.ts";
import type { Field, Form } from "../view.ts";
import { councilWording } from "../words.ts";
import { OPTION_CHARACTERS, optionValue } from "./options.ts";

export function deeperForm(record: CouncilRecord): Form {
  const { say } = councilWording(record, OPTION_CHARACTERS);
  const points = new Set(openDisputes(computeVerdict(record)).map(({ point }) => point));
  const options = [...points]
    .slice(0, 10)
    .map((point) => ({ value: optionValue(point), label: say(point) }));
  const hasDisputes = options.length > 0;
  return {
    action: encodeAction("deeper", record.charter.id),
    title: "Go deeper",
    submit: "Convene",
    fields: present<Field>([
      hasDisputes && {
        name: "dispute",
        label: "On which dispute?",
        kind: "choice",
        required: false,
        options,
      },
      {
        name: "question",
        label: hasDisputes ? "Or on a question of your own" : "On what question?",
        kind: "paragraph",
        required: !hasDisputes,
        maxLength: 2_000,
      },
    ]),
  };
}
