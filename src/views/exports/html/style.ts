import { html } from "./html.ts";

// The seats' own words are in the serif and everything else is not. One colour marks what can be
// opened, and one marks dissent; neither is ever the only sign.
export const STYLE = html`<style>
  :root {
    color-scheme: light dark;
    --paper: #fdfcfa;
    --panel: #f3f1ec;
    --ink: #1f2023;
    --quiet: #5c5e64;
    --rule: #d9d6ce;
    --link: #1f5596;
    --against: #9c3d10;
    --for: #21663f;
    --serif: Charter, "Iowan Old Style", Georgia, "Noto Serif", serif;
  }
  @media screen and (prefers-color-scheme: dark) {
    :root {
      --paper: #17181b;
      --panel: #222429;
      --ink: #e7e5e0;
      --quiet: #a6a8ae;
      --rule: #3c3f46;
      --link: #8fb9f0;
      --against: #f0a273;
      --for: #7fcb9e;
    }
  }
  * {
    box-sizing: border-box;
    margin: 0;
  }
  body {
    max-width: 46rem;
    margin: auto;
    padding: clamp(0.75rem, 3vw, 2rem) 1.125rem 3rem;
    background: var(--paper);
    color: var(--ink);
    font:
      1rem/1.55 system-ui,
      "Segoe UI",
      "Noto Sans",
      sans-serif;
    overflow-wrap: anywhere;
    -webkit-text-size-adjust: 100%;
  }
  a,
  summary {
    color: var(--link);
  }
  :focus-visible {
    outline: 2px solid var(--link);
    outline-offset: 2px;
    border-radius: 2px;
  }
  code {
    font:
      0.92em ui-monospace,
      Menlo,
      Consolas,
      monospace;
  }
  ul,
  ol {
    padding: 0;
    list-style: none;
  }
  h1 {
    margin: 0.25rem 0 0.5rem;
    font: 600 clamp(1.1875rem, 4vw, 1.875rem)/1.22 var(--serif);
  }
  h2 {
    margin-bottom: 1rem;
    padding-top: 0.875rem;
    border-top: 2px solid var(--ink);
    font-size: 1.375rem;
  }
  h2 span {
    margin-right: 0.375rem;
    color: var(--quiet);
    font-weight: 400;
  }
  h3 {
    margin: 1.75rem 0 0.5rem;
    font-size: 1rem;
  }
  h4,
  h5 {
    font-size: 1rem;
    font-weight: 600;
  }
  h2 + h3,
  h2 + * > h3:first-child {
    margin-top: 0;
  }
  section {
    margin-top: 3rem;
  }
  section > .note {
    margin: 1rem 0;
  }
  aside {
    margin-top: 1rem;
  }
  footer {
    margin-top: 3rem;
    padding-top: 1rem;
    border-top: 1px solid var(--rule);
  }
  .note,
  .notes,
  .key,
  .by,
  figcaption,
  summary,
  dt {
    font-size: 0.8125rem;
    font-weight: 400;
  }
  .note,
  .notes,
  .key,
  .by,
  figcaption,
  dt {
    color: var(--quiet);
  }
  .by {
    display: inline-block;
  }
  .by::before {
    content: "· ";
  }
  .unseen,
  #overview > h2 {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }

  #overview {
    margin-top: 0.75rem;
  }
  .outcome {
    font-size: clamp(1.25rem, 4vw, 1.5rem);
    font-weight: 600;
    line-height: 1.3;
  }
  .outcome.long {
    font-size: clamp(0.9375rem, 3vw, 1.125rem);
  }
  .summary {
    margin: 0.375rem 0 0.75rem;
    font-size: 0.9375rem;
    line-height: 1.4;
  }
  .notes {
    margin: 0.25rem 0 0.5rem;
  }
  .gaps {
    margin-bottom: 1rem;
    padding: 0.75rem 1rem;
    border: 1px solid var(--against);
    border-radius: 6px;
  }
  .gaps li + li {
    margin-top: 0.375rem;
  }

  blockquote,
  q {
    font: 400 1.0625rem/1.5 var(--serif);
    white-space: pre-line;
  }
  blockquote::before {
    content: open-quote;
  }
  blockquote::after {
    content: close-quote;
  }
  .quotation + .quotation,
  .point + .point {
    margin-top: 1rem;
  }
  figcaption {
    margin-top: 0.125rem;
  }
  summary {
    width: fit-content;
    padding: 0.25rem 0;
    cursor: pointer;
  }
  summary:hover {
    text-decoration: underline;
  }
  details > div {
    margin: 0.25rem 0 0.75rem 0.2rem;
    padding: 0.25rem 0 0.25rem 0.875rem;
    border-left: 1px solid var(--rule);
  }
  details blockquote {
    font-size: 0.9375rem;
  }
  dl {
    display: grid;
    grid-template-columns: fit-content(6rem) minmax(0, 1fr);
    gap: 0.25rem 0.75rem;
    align-items: baseline;
    margin-top: 0.375rem;
  }
  dt {
    overflow-wrap: normal;
  }
  dd {
    font-size: 0.9375rem;
    white-space: pre-line;
  }

  .referee,
  .decision {
    margin: 1.25rem 0;
    padding: 1rem;
    border-radius: 6px;
  }
  .referee {
    background: var(--panel);
  }
  .decision {
    margin-top: 0.75rem;
    padding: 0.625rem 1rem;
    border: 2px solid var(--ink);
  }
  .decision h3 {
    margin-bottom: 0.125rem;
    font-size: 0.875rem;
  }
  .decision > p,
  .review p + p {
    white-space: pre-line;
  }
  .decision.earlier {
    border: 1px solid var(--rule);
  }
  .referee h3,
  .decision h3,
  .camp h3 {
    margin-top: 0;
  }
  .review {
    margin-top: 0.75rem;
    padding-top: 0.75rem;
    border-top: 1px solid var(--rule);
  }
  .camp {
    margin-top: 1.5rem;
    padding-left: 1rem;
    border-left: 3px solid var(--rule);
  }
  .camp.dissent {
    border-color: var(--against);
  }
  .camp.dissent h3 {
    color: var(--against);
  }
  .lead {
    font-weight: 700;
  }
  .opening {
    margin-top: 0.75rem;
  }
  .dispute-map + .dispute-map {
    margin-top: 1.25rem;
    padding-top: 1.25rem;
    border-top: 1px solid var(--rule);
  }
  .sides {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(16rem, 100%), 1fr));
    gap: 0.625rem;
    margin: 0.625rem 0;
  }
  .sides > div {
    padding: 0.75rem;
    border-radius: 4px;
    background: var(--paper);
  }
  .path {
    display: grid;
    grid-template-columns: 1.75rem minmax(0, 1fr);
    align-items: baseline;
    margin-top: 1rem;
  }
  .path.chosen {
    padding: 0.5rem;
    border: 2px solid var(--ink);
    border-radius: 6px;
  }
  .mark {
    font-weight: 700;
  }

  /* Paper cannot be clicked, so every source is printed. */
  @media print {
    @page {
      margin: 18mm;
    }
    :root {
      --paper: #fff;
      --panel: #fff;
      font-size: 10pt;
    }
    body {
      max-width: none;
      padding: 0;
    }
    /* Of an opening, only what a point cites is printed. */
    nav,
    .seat details {
      display: none;
    }
    ::details-content {
      content-visibility: visible;
    }
    summary {
      color: var(--quiet);
      list-style: none;
    }
    h2,
    h3,
    h4,
    h5,
    summary,
    .standing {
      break-after: avoid;
    }
    figure,
    tr,
    .camp {
      break-inside: avoid;
    }
    .referee {
      border: 1px solid var(--rule);
    }
  }
</style>`;
