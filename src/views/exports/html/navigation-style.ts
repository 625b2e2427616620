import { html } from "./html.ts";

/** The list of stages stays in view: above the text, or beside it where there is room. */
export const NAVIGATION_STYLE = html`<style>
  :root {
    --nav-height: 3.25rem;
    /* The grid's heading sticks below the stages, and neither may cover what has the focus. */
    scroll-padding-top: calc(var(--nav-height) + 3rem);
  }
  section {
    scroll-margin-top: -2.5rem;
  }
  #overview {
    scroll-margin-top: 100vh;
  }
  nav {
    position: sticky;
    top: 0;
    z-index: 2;
    height: var(--nav-height);
    overflow: auto hidden;
    border-bottom: 1px solid var(--rule);
    background: var(--paper);
    font-size: 0.75rem;
    white-space: nowrap;
    /* The links are always in view, so focusing one must not scroll the page. */
    a {
      display: block;
      line-height: 1.5rem;
      outline-offset: -2px;
      scroll-margin-top: calc(-3rem - var(--nav-height));
      text-underline-offset: 0.2em;
    }
    ol {
      display: grid;
      grid-template-columns: repeat(4, auto);
      justify-content: space-between;
      column-gap: 0.5rem;
    }
  }
  @media (min-width: 46rem) {
    :root {
      --nav-height: 2.25rem;
    }
    nav {
      padding-top: 0.375rem;
      font-size: 0.875rem;
    }
    nav ol {
      display: flex;
    }
  }
  @media (min-width: 72rem) {
    :root {
      --nav-height: 0rem;
    }
    nav {
      position: fixed;
      top: 2.25rem;
      left: calc(50% - 34.5rem);
      height: auto;
      border: 0;
      ol {
        display: block;
        list-style: decimal inside;
        color: var(--quiet);
      }
      a {
        display: inline-block;
        padding: 0.125rem 0;
      }
      a:not(:hover) {
        text-decoration: none;
      }
    }
  }
</style>`;
