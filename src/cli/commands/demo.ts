import { conveneDemo } from "../../service/demo.ts";
import { watchToEnd } from "../watch.ts";
import { Foreground } from "../foreground.ts";
import { readConfig } from "../read-config.ts";
import { commandActor } from "../../../adapters/terminal/identity.ts";

export function demoCommand(): Promise<void> {
  return Foreground.run(readConfig(), playDemo);
}

export async function playDemo(foreground: Foreground): Promise<void> {
  const { charter } = await conveneDemo(foreground.service, commandActor());
  await watchToEnd(foreground, charter.id, {});
}
