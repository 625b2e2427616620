import { councilLanguage } from "../../debate/language.ts";
import type { Charter } from "../../engine/record/charter.ts";
import type { CouncilRecord } from "../../engine/record/record.ts";
import { detectLanguage } from "../../words/detect.ts";
import type { ConveneRequest } from "./request.ts";

/** A language that someone set comes first, then the one that people wrote in. */
export function chooseLanguage(
  request: ConveneRequest,
  ofChannel: string | null,
  parent: CouncilRecord | undefined,
): Pick<Charter, "language" | "isLanguageSet"> {
  const inherited = parent?.charter.isLanguageSet ? parent.charter.language : undefined;
  const set = request.setLanguage ?? ofChannel ?? inherited;
  if (set) return { language: set, isLanguageSet: true };

  const messages = request.sources.filter(({ kind }) => kind === "message");
  const language =
    request.language ??
    detectLanguage(request.question) ??
    detectLanguage(messages.map(({ text }) => text).join("\n")) ??
    (parent && councilLanguage(parent));
  return { ...(language && { language }), isLanguageSet: false };
}
