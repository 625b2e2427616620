import { expect, test } from "vitest";
import { load } from "./load.ts";

const hostsOf = (entry) =>
  load({}, { "council.yaml": `links:\n  hosts:\n    - ${entry}\n` }).links.hosts;

test.each([
  ["HTTPS://Docs.Example.com/", "docs.example.com"],
  ["wiki:8443", "wiki:8443"],
  ["example.com.", "example.com"],
  ["bücher.example", "xn--bcher-kva.example"],
  ['"[::1]:80"', "[::1]:80"],
  ['"*.Example.com"', "*.example.com"],
  ['"*"', "*"],
])("%s is the host %s", (entry, host) => expect(hostsOf(entry)).toEqual([host]));

test.each([
  "https://github.com/acme",
  "a.com, b.com",
  "a.com,b.com",
  "me:hush@a.com",
  ".a.com",
  "a.*",
  "a:99999",
  "10.0.0.0/8",
])("%s is refused", (entry) =>
  expect(() => hostsOf(entry)).toThrow(/yaml:3: links.hosts.0 is not one host. Write/),
);

test.each(["*", "*.example.com"])("%s needs quotes", (entry) => {
  expect(() => hostsOf(entry)).toThrow("Quote any value that starts with *");
});
