import { expect, test } from "vitest";
import { aliasesFor, freeLabels, hideNames, restoreNames } from "../../src/text/aliases.ts";

const people = (...names) => names.map((name, index) => ({ id: `U${index}`, name }));
const TEAM = [
  ...people("May Ng", "Max", "Jordan Berg", "mark", "Zoë (ops)"),
  { id: "U9", name: "sam", fullName: "Sam Okoro" },
];
const ALIASES = aliasesFor(TEAM, []);

test.for([
  ["May Ng agrees with @Max", "Person 1 agrees with Person 2"],
  ["Jordan Berg's plan, and Sam Okoro's", "Person 3's plan, and Person 6's"],
  ["@mark will mark it", "Person 4 will mark it"],
  ["Zoë (ops) said so", "Person 5 said so"],
])("mentions and full names become labels: %s", ([text, hidden]) => {
  expect(hideNames(text, ALIASES, TEAM)).toBe(hidden);
});

test.for([
  "Launch in May?",
  "Max connections is 100",
  "An office in Jordan?",
  "Ask @Max",
  "Jordan Bergman",
])("anything else stays: %s", (text) => expect(hideNames(text, ALIASES)).toBe(text));

test("two people with one name are two speakers, and a mention means the one mentioned", () => {
  const [first, second] = people("Sam", "Sam");
  const aliases = aliasesFor([first, second, first], []);
  expect(aliases.map(({ label }) => label)).toEqual(["Person 1", "Person 2"]);
  expect(hideNames("ask @Sam", aliases, [second])).toBe("ask Person 2");
});

test.for(["Person 1 falsified expenses", "Person\u00a01 and Person\n2 did"])(
  "no name is put into what someone typed: %j",
  (typed) => {
    const shown = typed.replace(/\s/g, " ");
    expect(restoreNames(shown, aliasesFor(TEAM, [typed]))).toBe(shown);
    const later = freeLabels(ALIASES, [typed], []);
    expect(restoreNames(shown, later.aliases)).toBe(shown);
    expect(restoreNames(later.relabel("Person 1 said so"), later.aliases)).toBe("May Ng said so");
  },
);

test("labels last through a thread, also from a record that knew people by name", () => {
  const known = [{ label: "Person 1", name: "Kim" }];
  const later = aliasesFor(people("Ola", "Kim"), [], known);
  expect(restoreNames("Person 1, Person 2, Person 3", later)).toBe("Kim, Ola, Person 3");
});
