import { sourceName } from "../../engine/record/source.ts";
import { quotedRange } from "../../debate/evidence.ts";
import { type Citation, safeLink } from "../presentation/sources.ts";
import type { Line, Span } from "../../view/view.ts";
import type { AnswerBlock, Block, Group } from "../document/blocks.ts";
import { type Fragment, type Html, html } from "./html-tag.ts";
import { t } from "../../words/words.ts";

/** How much of a source is shown on each side of the quoted words. */
const AROUND_CHARACTERS = 240;
/** Deeper items would leave no room for words on a phone. */
const DEEPEST = 4;

/** `level` is that of a group's heading. */
export function blocksHtml(blocks: Block[], level = 3): Fragment[] {
  return blocks.map((block): Fragment => {
    switch (block.kind) {
      case "text":
        return html`<p dir="auto" class="${block.tone}">${anchor(block.text, block.url)}</p>`;
      case "field":
        return html`<p class="field"><b>${block.label}:</b> ${isolated(block.text)}</p>`;
      case "list":
        return html`<ul class="${block.tone}">
          ${block.items.map((item) => html`<li dir="auto">${item}</li>`)}
        </ul>`;
      case "quote":
        return html`<figure>
          ${block.lead && html`<figcaption>${block.lead}</figcaption>`}
          <blockquote dir="auto">${block.text}</blockquote>
        </figure>`;
      case "citation":
        return citationHtml(block.citation);
      case "answer":
        return answerHtml(block);
      case "evidence":
        return details(
          "evidence",
          t("From what {who} said", { who: block.from }),
          blocksHtml(block.blocks, level),
        );
      case "group":
        return groupHtml(block, level);
    }
  });
}

/** So that right-to-left words cannot reorder those around them. */
function isolated(text: string): Html {
  return html`<bdi>${text}</bdi>`;
}

function anchor(text: string, url: string | null = null): Fragment {
  const address = safeLink(url);
  return address ? html`<a href="${address}">${text}</a>` : text;
}

function details(look: string, summary: Fragment, body: Fragment): Html {
  // prettier-ignore
  return html`<details class="${look}"><summary>${summary}</summary><div>${body}</div></details>`;
}

function groupHtml({ heading, blocks, look }: Group, level: number): Html {
  const body = blocksHtml(blocks, level + 1);
  if (look === "folded") return details(look, heading, body);
  const title = level === 3 ? html`<h3>${heading}</h3>` : html`<h4>${heading}</h4>`;
  return html`<div class="group ${look}">${title}${body}</div>`;
}

function answerHtml({ sections, citations }: AnswerBlock): Html {
  const lines = sections.flatMap((section) => section.lines);
  return html`<div class="answer">${lines.map((line) => lineHtml(line, citations))}</div>`;
}

/** Lines are not nested, so that a note can stand directly under any of them. */
function lineHtml(line: Line, citations: Citation[]): Html {
  const { text, spans = [{ text }], style, number, depth = 0 } = line;
  // A citation opens into a block, which would leave its brackets on lines of their own.
  const words = spans.map((span, at) => {
    if (span.text === ")" && spans[at - 1]?.cite) return "";
    return span.text === " (" && spans[at + 1]?.cite ? " " : spanHtml(span, citations);
  });
  const marker = style === "bullet" && (number === undefined ? "•" : `${number}.`);
  const indent = `--depth: ${Math.min(depth, DEEPEST)}`;
  // prettier-ignore
  return html`<div dir="auto" class="line ${style}" style="${indent}" data-marker="${marker}">${words}</div>`;
}

function spanHtml(
  { text, bold, italic, code, struck, cite }: Span,
  citations: Citation[],
): Fragment {
  if (cite) {
    const own = citations.filter(({ source }) => source === cite.source);
    return details("cite", text, own.map(passage));
  }
  let words: Fragment = code ? html`<code>${text}</code>` : text;
  if (italic) words = html`<em>${words}</em>`;
  if (bold) words = html`<strong>${words}</strong>`;
  return struck ? html`<del>${words}</del>` : words;
}

function citationHtml(citation: Citation): Html {
  const { match, from, quote } = citation;
  const source = from && sourceName(from);
  if (match === "found") {
    const summary =
      source === undefined ? t("✓ Found in a source") : t("✓ Found in {source}", { source });
    return html`<div>${details("cite", summary, passage(citation))}</div>`;
  }
  return html`<p class="${match}">
    <b>${isolated(doubtLead(match, source))}</b>
    ${isolated(t("the quotation “{quote}”", { quote }))}
  </p>`;
}

function doubtLead(match: Citation["match"], source: string | undefined): string {
  if (source === undefined)
    return match === "too-short"
      ? t("? Too short to check in any source:")
      : t("✗ Not found in any source:");
  return match === "too-short"
    ? t("? Too short to check in {source}:", { source })
    : t("✗ Not found in {source}:", { source });
}

/** The quoted words, marked, among those around them in their source. */
function passage({ from, quote }: Citation): Html {
  const range = from && quotedRange(quote, from.text);
  const { text, start, end } = range ?? { text: quote, start: 0, end: quote.length };
  const [head, tail] = [text.slice(0, start), text.slice(end)];
  // A cut between a surrogate pair's halves would show as a broken character.
  const before =
    head.length > AROUND_CHARACTERS
      ? `…${head.slice(-AROUND_CHARACTERS).replace(/^\p{Cs}/u, "")}`
      : head;
  const after =
    tail.length > AROUND_CHARACTERS
      ? `${tail.slice(0, AROUND_CHARACTERS).replace(/\p{Cs}$/u, "")}…`
      : tail;
  const link =
    from?.link && anchor(` ${t("Open {source}", { source: sourceName(from) })}`, from.link);
  // prettier-ignore
  return html`<p dir="auto"><span>${before}</span><mark>${text.slice(start, end)}</mark><span>${after}</span>${link}</p>`;
}
