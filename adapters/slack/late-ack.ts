import { App, type Context, type ReceiverEvent } from "@slack/bolt";

export type Ack = () => void;

/**
 * Bolt acks an event before any listener sees it, so a crash in between would lose the message.
 * This app acks when a listener says so, or else when all of them have finished.
 */
export class LateAckApp extends App {
  override async processEvent(event: ReceiverEvent): Promise<void> {
    if (event.body.type !== "event_callback") return super.processEvent(event);
    let sent: Promise<void> | undefined;
    // An ack fails when its socket has closed, and Slack then sends the event again.
    const ack = (): Promise<void> => (sent ??= event.ack().catch(() => {}));
    const customProperties = { ...event.customProperties, lateAck: ack };
    await super.processEvent({ ...event, ack: () => Promise.resolve(), customProperties });
    await ack();
  }
}

export function ackIn(context: Context): Ack {
  return context.lateAck as Ack;
}
