import type { CouncilRecord } from "../../engine/record/record.ts";
import { openDisputes } from "../../debate/follow-up.ts";
import { computeVerdict } from "../../debate/verdict/verdict.ts";
import { encodeAction } from "../../view/buttons.ts";
import { present } from "../../view/sections.ts";
import type { Field, Form } from "../../view/view.ts";
import { councilWording } from "../../report/wording.ts";
import { OPTION_CHARACTERS, optionValue } from "./decision.ts";
import { t } from "../../words/words.ts";

export function deeperForm(record: CouncilRecord): Form {
  const { say } = councilWording(record, OPTION_CHARACTERS);
  const points = new Set(openDisputes(computeVerdict(record)).map(({ point }) => point));
  const options = [...points]
    .slice(0, 10)
    .map((point) => ({ value: optionValue(point), label: say(point) }));
  const hasDisputes = options.length > 0;
  return {
    action: encodeAction("deeper", record.charter.id),
    title: t("Go deeper"),
    submit: t("Convene"),
    fields: present<Field>([
      hasDisputes && {
        name: "dispute",
        label: t("On which dispute?"),
        kind: "choice",
        required: false,
        options,
      },
      {
        name: "question",
        label: hasDisputes ? t("Or on a question of your own") : t("On what question?"),
        kind: "paragraph",
        required: !hasDisputes,
        maxLength: 2_000,
      },
    ]),
  };
}
