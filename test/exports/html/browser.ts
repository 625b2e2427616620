import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { afterAll, beforeAll, beforeEach } from "vitest";
import { briefingPage } from "../../../src/exports/briefing.ts";
import { launchChromium, PHONE, skipsChromium } from "../../support/chromium.ts";

/** Pages are slow to make, so a file's tests share one that obeys the policy and one that does not. */
export function useBrowser() {
  let browser, served, url, requests;
  const pages = new Map();
  const server = createServer((_request, response) =>
    response.setHeader("content-type", "text/html").end(served),
  );
  beforeEach(({ skip }) => skip(skipsChromium, "chromium is not on PATH"));
  beforeAll(async () => {
    if (!skipsChromium) browser = await launchChromium();
    await once(server.listen(0, "127.0.0.1"), "listening");
    url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  });
  afterAll(async () => {
    await browser?.close();
    server.close();
  });

  async function newPage(bypassCSP) {
    const page = await browser.newPage({ bypassCSP });
    await page.route(
      (it) => it.href !== url,
      (route) => {
        requests.push(route.request().url());
        return route.abort();
      },
    );
    return page;
  }

  /** `requests` is whatever the page asked for besides itself. None of it is let through. */
  return async function open(record, options = {}, smuggled = "") {
    const defaults = { viewport: PHONE, bypassCSP: false, colorScheme: "light", media: "screen" };
    const { viewport, bypassCSP, colorScheme, media } = { ...defaults, ...options };
    if (!pages.has(bypassCSP)) pages.set(bypassCSP, await newPage(bypassCSP));
    const page = pages.get(bypassCSP);
    await Promise.all([page.setViewportSize(viewport), page.emulateMedia({ colorScheme, media })]);
    requests = [];
    served = briefingPage(record, options.context).replace("<main>", `<main>${smuggled}`);
    await page.goto(url);
    return { page, requests };
  };
}
