// The container of .doc, .xls and .ppt, and of any Office file with a password.
import { NotRead } from "../../not-read.ts";
import type { Contents } from "../contents.ts";
import { readOldWord } from "./old-word.ts";
import { readOldWorkbook } from "./old-workbook.ts";
import { Streams } from "./streams.ts";
import { phrase } from "../../../words/words.ts";

export function readOldOffice(bytes: Uint8Array): Contents {
  const streams = new Streams(bytes);
  if (streams.open("EncryptedPackage")) throw new NotRead("locked");
  const text = streams.open("WordDocument");
  if (text) return readOldWord(streams, text);
  const workbook = streams.open("Workbook");
  if (workbook) return readOldWorkbook(streams, workbook);
  throw new NotRead(
    "unsupported",
    phrase("an old Office format: save it as .docx, .xlsx, .pptx or, if it is mail, .eml"),
  );
}
