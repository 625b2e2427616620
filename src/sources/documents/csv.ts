import { CsvError, parse } from "csv-parse/sync";
import { type Contents, wholeFile } from "./contents.ts";
import { tableText } from "./table.ts";

/** The comma is last, since it loses a tie: it is also found inside numbers. */
const DELIMITERS = ["\t", ";", "|", ","];
const SAMPLE_ROWS = 100;
/** Excel's own way to name the delimiter. */
const DECLARATION = /^sep=(.)\r?\n/i;
/** One column of numbers with decimal commas, under its heading. */
const DECIMALS = /^[^,\n]*(\n-?[\d.]+(,\d+)?\r?)+\s*$/;

export function readCsv(text: string, characters: number): Contents {
  const body = text.replace(DECLARATION, "");
  const delimiter = DECLARATION.exec(text)?.[1] ?? delimiterOf(body);
  // No more rows can fit than there are characters.
  const rows = delimiter ? rowsOf(body, delimiter, characters + 1) : null;
  // What is no table reaches the seats as it was written.
  return wholeFile(rows ? tableText(rows) : body);
}

/** The one that splits the most rows into the same number of cells. */
function delimiterOf(text: string): string | undefined {
  if (DECIMALS.test(text)) return undefined;
  const scores = DELIMITERS.map((delimiter) => {
    const rows = rowsOf(text, delimiter, SAMPLE_ROWS)?.filter(({ length }) => length > 1) ?? [];
    const byWidth = Map.groupBy(rows, ({ length }) => length);
    return Math.max(0, ...byWidth.values().map(({ length }) => length));
  });
  const best = Math.max(...scores);
  return best > 0 ? DELIMITERS[scores.indexOf(best)] : undefined;
}

function rowsOf(text: string, delimiter: string, most: number): string[][] | null {
  try {
    return parse(text, {
      delimiter,
      to: most,
      record_delimiter: ["\r\n", "\n", "\r"],
      ltrim: delimiter !== "\t",
      relax_column_count: true,
      relax_quotes: true,
      skip_records_with_empty_values: true,
    });
  } catch (error) {
    if (error instanceof CsvError) return null;
    throw error;
  }
}
