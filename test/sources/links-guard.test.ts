// The guard only answers: nothing here opens a connection.
import { isIP } from "node:net";
import { expect, test } from "vitest";
import { allowedAddresses } from "../../src/sources/links/guard.ts";

const verdict = (link, hosts, ...addresses) =>
  allowedAddresses(new URL(link), hosts, async () =>
    addresses.map((address) => ({ address, family: isIP(address) })),
  ).then(
    (allowed) => allowed.map(({ address }) => address).join(),
    (error) => error.why.cause,
  );

test.each(
  `0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.2 169.254.1.1 172.31.255.255 192.168.0.1 224.0.0.1
  255.255.255.255 :: ::1 fe80::1 fd00::1 ff02::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1::
  168.63.129.16 192.0.0.1 198.18.0.1 240.0.0.1 ::a00:1 2001::1 2001:db8::1 3fff::1 4000::1`.split(
    /\s+/,
  ),
)("a wildcard does not reach %s, and a named host does", async (address) => {
  const link = "https://wiki.example.com/";
  expect(await verdict(link, ["*", "*.example.com"], address)).toBe("private-address");
  expect(await verdict(link, ["wiki.example.com"], address)).toBe(address);
});

test.each(["2130706433", "0x7f.1", "127.1", "[::1]", "[::ffff:127.0.0.1]"])(
  "%s is loopback, whatever a resolver would say",
  async (host) =>
    expect(await verdict(`http://${host}/`, ["*"], "8.8.8.8")).toBe("private-address"),
);

test("of mixed answers, only the public ones are allowed", async () => {
  const answers = ["10.0.0.1", "172.32.0.1", "2606:4700::1"];
  expect(await verdict("https://a.test", ["*"], ...answers)).toBe("172.32.0.1,2606:4700::1");
});

test.each([
  ["https://A.test./x", "a.test", true],
  ["https://a.test", "a.test:443", true],
  ["https://a.test:8443", "a.test:8443", true],
  ["https://b.a.test", "*.a.test", true],
  ["https://a.test:9200", "a.test", false],
  ["https://b.a.test", "a.test", false],
  ["https://ba.test", "*.a.test", false],
  ["https://a.test@b.test", "a.test", false],
])("%s under %s: %s", async (link, entry, isAllowed) => {
  expect(await verdict(link, [entry], "8.8.8.8")).toBe(isAllowed ? "8.8.8.8" : "host-not-listed");
});
