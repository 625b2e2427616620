import { conveneDemo } from "../../service/demo.ts";
import { attend, fromTerminal } from "../run-attended.ts";
import { Foreground } from "../foreground.ts";
import { readConfig } from "../read-config.ts";

export function demo(): Promise<void> {
  return Foreground.run(readConfig(), playDemo);
}

export async function playDemo(foreground: Foreground): Promise<void> {
  const { charter } = await conveneDemo(foreground.service, fromTerminal());
  await attend(foreground, charter.id, {});
}
