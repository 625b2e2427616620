import { html } from "./html-tag.ts";

// The models' own words are in the serif and everything else is not. One colour marks what can be
// opened, and one marks dissent and doubt; neither is ever the only sign.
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
    --sans: system-ui, "Segoe UI", "Noto Sans", sans-serif;
    --serif: Charter, "Iowan Old Style", Georgia, "Noto Serif", serif;
  }
  /* These languages share characters but draw them differently, and their serifs are faint on a screen. */
  :root:lang(ja) {
    --sans: "Hiragino Sans", "Yu Gothic", Meiryo, "Noto Sans CJK JP", sans-serif;
  }
  :root:lang(zh) {
    --sans: "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif;
  }
  :root:is(:lang(zh-Hant), :lang(zh-TW), :lang(zh-HK)) {
    --sans: "PingFang TC", "Microsoft JhengHei", "Noto Sans CJK TC", sans-serif;
  }
  :root:lang(ko) {
    --sans: "Apple SD Gothic Neo", "Malgun Gothic", "Noto Sans CJK KR", sans-serif;
    word-break: keep-all;
  }
  :root:is(:lang(ja), :lang(zh), :lang(ko)) {
    --serif: var(--sans);
    line-break: strict;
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
    }
  }
  * {
    box-sizing: border-box;
    margin: 0;
  }
  body {
    max-width: 46rem;
    margin: auto;
    padding: clamp(0.5rem, 3vw, 2rem) 1rem 3rem;
    background: var(--paper);
    color: var(--ink);
    font: 1rem/1.5 var(--sans);
    overflow-wrap: anywhere;
    -webkit-text-size-adjust: 100%;
  }
  a,
  summary {
    color: var(--link);
    cursor: pointer;
  }
  p,
  ul,
  figure,
  .line {
    margin-top: 0.5rem;
  }
  ul {
    padding-inline-start: 1.125rem;
  }
  p[dir],
  bdi,
  blockquote,
  .line {
    white-space: pre-line;
  }
  h1 {
    font: 600 clamp(1rem, 3.5vw, 1.375rem) / 1.25 var(--serif);
  }
  h2 {
    margin-top: 2.5rem;
    padding-top: 0.75rem;
    border-top: 2px solid;
    font-size: 1.25rem;
  }
  h3,
  h4 {
    font-size: 1rem;
  }
  header {
    font-size: clamp(0.875rem, 3vw, 1rem);
    line-height: 1.35;
  }
  nav {
    display: flex;
    flex-wrap: wrap;
    column-gap: 1rem;
    font-size: 0.875rem;
  }
  nav a,
  summary {
    min-width: 2.75rem;
    padding-block: calc((2.75rem - 1lh) / 2 + 0.5px);
  }
  footer {
    margin-top: 2.5rem;
    border-top: 1px solid var(--rule);
  }
  .headline {
    font-size: clamp(1.125rem, 5vw, 1.75rem);
    line-height: 1.25;
  }
  .headline,
  .strong {
    font-weight: 700;
  }
  .quiet,
  footer,
  figcaption,
  .evidence > summary {
    color: var(--quiet);
    font-size: 0.8125rem;
  }
  .group {
    margin-top: 1.25rem;
  }
  .referee,
  .decision {
    padding: 0.75rem 1rem;
    border-radius: 6px;
    background: var(--panel);
  }
  .decision {
    border: 2px solid;
  }
  .dissent {
    padding-inline-start: 0.75rem;
    border-inline-start: 3px solid var(--against);
  }
  .dissent > h3,
  .warning,
  .not-found b {
    color: var(--against);
  }
  blockquote,
  .answer {
    font: 1.0625rem/1.5 var(--serif);
  }
  .line {
    margin-inline-start: calc(var(--depth) * 1.5rem);
  }
  .bullet {
    position: relative;
    padding-inline-start: 1.75rem;
  }
  .bullet::before {
    content: attr(data-marker);
    position: absolute;
    inset-inline-start: 0.125rem;
  }
  .line.quote,
  details > div {
    padding-inline-start: 0.75rem;
    border-inline-start: 2px solid var(--rule);
  }
  code,
  .code {
    font:
      0.8125rem/1.5 ui-monospace,
      Menlo,
      Consolas,
      monospace;
  }
  .code {
    padding: 0.5rem;
    overflow-x: auto;
    background: var(--panel);
    white-space: pre;
  }
  .note,
  .not-found,
  .too-short,
  .cite {
    font: 0.875rem/1.5 var(--sans);
  }
  .note,
  .not-found {
    padding: 0.375rem 0.625rem;
    border: 1px solid var(--against);
    border-radius: 6px;
  }
  /* A citation sits in its line, and its passage opens directly under it. */
  .line .cite {
    display: inline-block;
  }
  .line .cite[open] {
    display: block;
  }
  .line .cite > summary {
    padding-block: 0.125rem;
  }
  /* Paper cannot be clicked, so all is open but what would only say something again. */
  @media print {
    @page {
      margin: 18mm;
    }
    :root {
      --paper: #fff;
      font-size: 10pt;
    }
    body {
      max-width: none;
      padding: 0;
    }
    nav,
    .evidence > div,
    .cite span,
    .cite a {
      display: none;
    }
    .line .cite {
      display: block;
    }
    ::details-content {
      content-visibility: visible;
    }
    summary {
      padding-block: 0.25rem;
      list-style: none;
    }
    h2,
    h3,
    h4,
    summary {
      break-after: avoid;
    }
    figure,
    .note {
      break-inside: avoid;
    }
    .code {
      white-space: pre-wrap;
    }
  }
</style>`;
