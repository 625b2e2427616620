import { type Phrase, phrase } from "../../words/words.ts";

const NAMES = {
  "hidden content": (file) => phrase("hidden content in {file}", { file }),
  "the pictures": (file) => phrase("the pictures in {file}", { file }),
  "the charts": (file) => phrase("the charts in {file}", { file }),
  comments: (file) => phrase("comments in {file}", { file }),
  "text boxes": (file) => phrase("text boxes in {file}", { file }),
  "drawings and text boxes": (file) => phrase("drawings and text boxes in {file}", { file }),
  "headers and footers": (file) => phrase("headers and footers in {file}", { file }),
  "embedded objects": (file) => phrase("embedded objects in {file}", { file }),
  "the lowering of subscripts": (file) => phrase("the lowering of subscripts in {file}", { file }),
  "the text after a damaged field": (file) =>
    phrase("the text after a damaged field in {file}", { file }),
  "numbers or symbols made by fields": (file) =>
    phrase("numbers or symbols made by fields in {file}", { file }),
  "ActiveX controls": (file) => phrase("ActiveX controls in {file}", { file }),
  "an inserted document": (file) => phrase("an inserted document in {file}", { file }),
  "some characters": (file) => phrase("some characters in {file}", { file }),
  "conditional formatting": (file) => phrase("conditional formatting in {file}", { file }),
  "controls and equations": (file) => phrase("controls and equations in {file}", { file }),
  "the results of formulas": (file) => phrase("the results of formulas in {file}", { file }),
} satisfies Record<string, (file: string) => Phrase>;

const ATTACHMENT = "attachment:";

/** Something in a file that its reader does not give. An attachment's name follows the colon. */
export type LeftOutPart = keyof typeof NAMES | `${typeof ATTACHMENT}${string}`;

export function leftOutName(part: LeftOutPart, file: string): Phrase {
  if (!part.startsWith(ATTACHMENT)) return NAMES[part as keyof typeof NAMES](file);
  const attachment = part.slice(ATTACHMENT.length);
  return phrase("the attachment {attachment} in {file}", { attachment, file });
}
