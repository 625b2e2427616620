// A form that is not acknowledged within three seconds stays open with the platform's own error.
// The person then sends it again, and it arrives under a new id, though the first was kept.
import type { CouncilRecord } from "../engine/record/record.ts";
import { shortHash } from "../service/ids.ts";
import type { Answer, Submission } from "./contract.ts";

/** Tells a form from one that is opened after the council has changed. `readAction` skips a fourth part. */
export function withRevision(answer: Answer, { revision }: CouncilRecord): Answer {
  if (answer.kind !== "form") return answer;
  const [verb, id, detail = ""] = answer.form.action.split(":");
  return { ...answer, form: { ...answer.form, action: [verb, id, detail, revision].join(":") } };
}

/** Gives it an id that is the same whenever the person sends this form with these values. */
export function withLastingId(submission: Submission): Submission {
  const { person, action, values } = submission;
  const filled = Object.entries(values).toSorted(([a], [b]) => a.localeCompare(b));
  return { ...submission, id: shortHash(JSON.stringify([person.id, action, filled])) };
}
