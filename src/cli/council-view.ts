import { councilLanguage } from "../debate/language.ts";
import type { CouncilRecord } from "../engine/record/record.ts";
import type { View } from "../view/view.ts";
import { inLanguage } from "../words/words.ts";
import { printView } from "./output.ts";

/** Prints a view of one council, in that council's language. */
export function printCouncilView(record: CouncilRecord, view: () => Pick<View, "sections">): void {
  inLanguage(councilLanguage(record), () => printView(view()));
}
