import { html } from "./html.ts";

/** For the picture of the camps and the grid of claims. */
export const FIGURE_STYLE = html`<style>
  .movement {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(19rem, 100%), 1fr));
    gap: 1rem 2rem;
    margin-top: 0.75rem;
  }
  svg {
    display: block;
    width: 100%;
    max-width: 26rem;
    margin-bottom: 0.5rem;
  }
  svg rect {
    fill: var(--panel);
    stroke: var(--quiet);
  }
  svg text {
    fill: var(--ink);
    font-size: 13px;
    text-anchor: middle;
    dominant-baseline: central;
  }
  svg .round {
    fill: var(--quiet);
  }
  svg path {
    fill: none;
    stroke: var(--quiet);
  }
  svg .moved {
    stroke: var(--ink);
    stroke-width: 3.5;
  }
  svg .absent {
    stroke-width: 1.5;
    stroke-dasharray: 1.5 4;
  }
  .rounds {
    font-size: 0.9375rem;
  }
  .rounds > li + li {
    margin-top: 0.75rem;
  }

  .key {
    display: flex;
    flex-wrap: wrap;
    gap: 0 0.875rem;
    margin-bottom: 0.25rem;
  }
  .key b {
    color: var(--ink);
  }
  .grid {
    width: 100%;
    margin-top: 0.5rem;
    border-collapse: collapse;
  }
  .grid thead {
    position: sticky;
    top: var(--nav-height);
    z-index: 1;
    background: var(--paper);
    font-size: 0.8125rem;
  }
  .grid tr {
    border-bottom: 1px solid var(--rule);
  }
  .grid th,
  .grid td {
    position: relative;
    padding: 0.5rem 0;
    vertical-align: top;
  }
  .grid td,
  .grid thead th + th {
    width: 2.125rem;
    text-align: center;
    white-space: nowrap;
  }
  .grid th:first-child {
    padding-right: 0.75rem;
    text-align: start;
  }
  .grid q {
    display: block;
    font-size: 0.9375rem;
  }
  .grid .standing th {
    padding-top: 1.25rem;
    font-size: 0.875rem;
  }
  .grid .too,
  .key .too {
    letter-spacing: -0.2em;
  }
  :is(.grid, .key) :is(.too, .agree) {
    color: var(--for);
  }
  :is(.grid, .key) .dispute {
    color: var(--against);
    font-weight: 700;
  }
  .grid .none {
    color: var(--quiet);
  }

  /* Too many columns for a phone: the marks go under their claim, in line with the sticky heading. */
  @media screen and (max-width: 40rem) {
    .grid:has(td:nth-child(5)) {
      &,
      thead,
      tbody {
        display: block;
      }
      tr {
        display: flex;
        flex-wrap: wrap;
      }
      th:first-child {
        width: 100%;
        padding: 0.5rem 0 0;
      }
      thead th:first-child {
        height: 0;
        padding: 0;
        overflow: hidden;
      }
      .standing th:first-child {
        padding: 1.25rem 0 0.5rem;
      }
      td,
      thead th + th {
        flex: 1;
        width: auto;
        padding: 0.25rem 0;
      }
    }
  }
  @media print {
    .grid thead {
      position: static;
    }
    /* Each point has its own row, and the disputes are printed under Conflicts. */
    .grid details::details-content {
      content-visibility: hidden;
    }
    .offer {
      display: none;
    }
  }
</style>`;
