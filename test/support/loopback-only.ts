// Makes every connection that would leave this machine fail, so no test can reach a paid API.
import { Socket } from "node:net";

const LOOPBACK = /^(localhost|(::ffff:)?127(\.\d+){3}|::1)$/i;

function hostOf(args) {
  // net.connect() hands its arguments on as one array.
  const [first, second] = args.flat();
  if (typeof first === "object") return first.host || "localhost";
  return typeof second === "string" ? second : "localhost";
}

// oxlint-disable-next-line typescript/unbound-method -- applied to its socket below
const connect = Socket.prototype.connect;

Socket.prototype.connect = function (...args) {
  const host = hostOf(args);
  if (LOOPBACK.test(host)) return connect.apply(this, args);
  process.nextTick(() => this.destroy(new Error(`Tests connect to loopback only, not ${host}.`)));
  // A connecting socket holds back writes, so the caller sees this error and no other.
  return Object.assign(this, { connecting: true });
};
