import type { CouncilRecord } from "../council/record/record.ts";
import { exportFile } from "../service/actions/export.ts";

/** The file that an export button asks for. */
export function exportedFile(record: CouncilRecord, detail: string): ReturnType<typeof exportFile> {
  if (detail === "html-no-context") return exportFile(record, "html", "none");
  if (detail === "html-whole") return exportFile(record, "html", "whole");
  if (detail === "adr-whole") return exportFile(record, "adr", "whole");
  return exportFile(record, detail === "html" || detail === "adr" ? detail : "folder");
}
