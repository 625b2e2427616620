import type { SocketModeReceiver } from "@slack/bolt";

/** A person's words cannot match, since their quotation marks arrive escaped. */
const REFRESH = /^(?=.*"type":\s*"disconnect")(?=.*"reason":\s*"(warning|refresh_requested)")/s;

/**
 * Slack gives notice before it closes a socket. With its own reconnection off, the client would
 * hang up at once and leave a gap, so the notice goes to `replace` instead, once for each socket.
 */
export function onRefresh(client: SocketModeReceiver["client"], replace: () => void): void {
  const listeners = client.listeners("ws_message");
  const noticed = new WeakSet<object>();
  client.removeAllListeners("ws_message");
  client.on("ws_message", (data: unknown, isBinary: boolean, socket: object) => {
    if (!REFRESH.test(String(data))) {
      for (const listener of listeners) listener(data, isBinary, socket);
    } else if (!noticed.has(socket)) {
      noticed.add(socket);
      replace();
    }
  });
}
