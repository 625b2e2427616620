import { expect, test } from "vitest";
import { readImage } from "../../src/sources/images.ts";
import { inWords } from "../../src/words/words.ts";

const hex = (pixels, digits) => pixels.toString(16).padStart(digits, "0");
const littleEndian = (pixels) => Buffer.from(hex(pixels, 6), "hex").reverse().toString("hex");

/** The start of a file of each kind, as far as its size. */
const HEADERS = {
  PNG: (width, height) =>
    `89504e470d0a1a0a0000000d49484452${hex(width, 8)}${hex(height, 8)}0806000000`,
  JPEG: (width, height) =>
    `ffd8ffe000104a46494600010100000100010000ffc0001108${hex(height, 4)}${hex(width, 4)}03012200021101031101`,
  WebP: (width, height) =>
    `524946461600000057454250565038580a00000000000000${littleEndian(width - 1)}${littleEndian(height - 1)}`,
};

const read = (header) => readImage({ name: "page", link: null }, Buffer.from(header, "hex"));

test.each(Object.entries(HEADERS))("a %s is taken up to 8,000 pixels a side", (_kind, header) => {
  expect(read(header(8000, 8000)).sources).toHaveLength(1);
  const detail = expect.toSatisfy((it) => inWords(it).includes("8,000 pixels"));
  const refused = { sources: [], unread: [{ name: "page", cause: "too-large", detail }] };
  expect(read(header(1200, 8001))).toEqual(refused);
  expect(read(header(8001, 1200))).toEqual(refused);
});

test("an image that ends before its size is damaged", () => {
  expect(read("89504e470d0a1a0a").unread).toEqual([{ name: "page", cause: "broken" }]);
});
