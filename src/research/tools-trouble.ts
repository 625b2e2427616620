import { z } from "zod";
import { phrase, type Phrase } from "../words/words.ts";

/** Why a tool server gave no answer. */
export type ToolTrouble =
  | "not-started"
  | "bad-key"
  | "wrong-address"
  | "rejected"
  | "too-slow"
  | "stopped"
  | "unreachable";

const clientError = z
  .object({
    code: z.union([z.string(), z.number()]).optional(),
    status: z.number().optional(),
    syscall: z.string().optional(),
    unsetVariable: z.string().optional(),
  })
  .catch({});

/** The client's errors quote the server, so only their codes are used. */
export function toolTrouble(error: unknown): ToolTrouble {
  const { code, status, syscall, unsetVariable } = clientError.parse(error);
  if (unsetVariable || syscall?.startsWith("spawn")) return "not-started";
  if (status === 401 || status === 403) return "bad-key";
  if (status === 400 || status === 404 || status === 405) return "wrong-address";
  if (code === "REQUEST_TIMEOUT") return "too-slow";
  if (code === "CONNECTION_CLOSED") return "stopped";
  return status !== undefined || typeof code === "number" ? "rejected" : "unreachable";
}

export function describeToolTrouble(trouble: ToolTrouble, server: string): Phrase {
  const sentences: Record<ToolTrouble, Phrase> = {
    "not-started": phrase("{server} could not be started. Ask an admin to check it.", { server }),
    "bad-key": phrase("{service} refused the key. Ask an admin to check it.", { service: server }),
    "wrong-address": phrase(
      "{server} has no tools at the address that is set. Ask an admin to check it.",
      { server },
    ),
    rejected: phrase("{server} answered with an error. Try again later.", { server }),
    "too-slow": phrase("{service} did not answer in time. Try again later.", { service: server }),
    stopped: phrase("{server} stopped before it answered. Try again.", { server }),
    unreachable: phrase(
      "{service} could not be reached. Ask an admin to check its address and the network.",
      { service: server },
    ),
  };
  return sentences[trouble];
}
