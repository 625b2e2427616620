import { randomUUID } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { createInterface, type Interface } from "node:readline";
import type { Answer, Chat, ChatHandler, Incoming, Press } from "../../src/chat/contract.ts";
import { errorMessage, Refusal } from "../../src/lib/errors.ts";
import { notice } from "../../src/view/sections.ts";
import type { Button, Field, Form, OutFile, View } from "../../src/view/view.ts";
import { operator, personNamed, TERMINAL, TERMINAL_TERMS } from "./identity.ts";
import { inert, renderForTerminal } from "./render.ts";

/** A conversation in the terminal. A button is pressed by typing its number. */
export class TerminalSession {
  readonly chat: Chat;
  readonly #reader: Interface;
  readonly #lines: AsyncIterator<string, undefined>;
  #buttons: Button[] = [];
  #isOpen = true;

  constructor() {
    this.#reader = createInterface({ input: process.stdin, output: process.stderr });
    this.#lines = this.#reader[Symbol.asyncIterator]();
    this.#reader.on("SIGINT", () => process.emit("SIGINT", "SIGINT"));
    this.#reader.on("close", () => (this.#isOpen = false));
    this.chat = terminalChat((view) => this.show(view));
  }

  show(view: View): void {
    const buttons = view.buttons.map(({ label }, index) => `[${index + 1}] ${inert(label)}`);
    if (buttons.length > 0) this.#buttons = view.buttons;
    const parts = [renderForTerminal(view, process.stdout), buttons.join("  ")];
    process.stdout.write(`${parts.filter(Boolean).join("\n\n")}\n\n`);
  }

  /** Hands the next line to the handler. False once the input has ended. */
  async converse(handler: ChatHandler): Promise<boolean> {
    const line = await this.#ask("> ");
    if (line === null || /^(exit|quit)$/i.test(line)) return false;
    const button = /^\d+$/.test(line) ? this.#buttons[Number(line) - 1] : undefined;
    if (button) await this.press(handler, button.action);
    else if (line) await handler.onMessage(typedMessage(line));
    return true;
  }

  async press(handler: ChatHandler, action: string): Promise<void> {
    await this.#follow(handler, await handler.onPress(toPress(action)));
  }

  close(): void {
    this.#reader.close();
  }

  async #follow(handler: ChatHandler, answer: Answer): Promise<void> {
    if (answer.kind === "done") return;
    if (answer.kind === "form") return this.#fill(handler, answer.form);
    try {
      if (answer.kind === "file") await save(answer.file);
      this.show(answer.view);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.show(notice(error.message));
    }
  }

  async #fill(handler: ChatHandler, form: Form): Promise<void> {
    const values: Record<string, string> = {};
    for (let fields = form.fields; ;) {
      for (const field of fields) {
        const value = await this.#askField(field);
        if (value === null) return;
        values[field.name] = value;
      }
      const filled = Object.fromEntries(Object.entries(values).filter(([, value]) => value));
      const people = Object.fromEntries(
        form.fields.flatMap(({ kind, name }) =>
          kind === "person" && filled[name] ? [[name, personNamed(filled[name])]] : [],
        ),
      );
      const answer = await handler.onSubmit({ ...toPress(form.action), values: filled, people });
      if (answer.kind !== "invalid") return this.#follow(handler, answer);
      process.stderr.write(`${inert(answer.problem)}\n`);
      fields = form.fields.filter(({ name }) => name === answer.field);
    }
  }

  async #askField(field: Field): Promise<string | null> {
    if (field.kind === "paragraph" && field.maxLength === Infinity) return this.#askLines(field);
    const options = field.kind === "choice" ? field.options : [];
    for (const [index, { label }] of options.entries()) {
      process.stderr.write(`  ${index + 1}. ${inert(label)}\n`);
    }
    const preset = field.kind === "person" ? field.value?.name : field.value;
    for (;;) {
      const typed = await this.#ask(fieldPrompt(field, preset));
      if (preset && typed === "") return preset;
      if (preset && typed === "-" && !field.required) return "";
      if (typed === null || (typed === "" && !field.required)) return typed;
      const value = field.kind === "choice" ? options[Number(typed) - 1]?.value : typed;
      if (value) return value;
      if (options.length > 0) process.stderr.write(`Type a number from 1 to ${options.length}.\n`);
    }
  }

  /** What is pasted has lines of its own, blank ones among them. */
  async #askLines({ label }: Field): Promise<string | null> {
    process.stderr.write(`${inert(label)}. End it with a line that says END.\n`);
    const lines: string[] = [];
    for (let line = await this.#ask(""); line !== null; line = await this.#ask("")) {
      if (line === "END") return lines.join("\n");
      lines.push(line);
    }
    return null;
  }

  async #ask(prompt: string): Promise<string | null> {
    // Piped input can have ended while its lines are still waiting to be read.
    if (this.#isOpen) {
      this.#reader.setPrompt(prompt);
      this.#reader.prompt();
    }
    return (await this.#lines.next()).value?.trim() ?? null;
  }
}

function fieldPrompt(field: Field, preset: string | undefined): string {
  if (!preset) return `${field.label}${field.required ? "" : " (Enter to skip)"} `;
  const option = field.kind === "choice" ? field.options.find((it) => it.value === preset) : null;
  const shown = inert(option?.label ?? preset);
  return `${field.label} (Enter for “${shown}”${field.required ? "" : ", - for none"}) `;
}

/** A terminal has no history to read, and what it has printed stays as it is. */
function terminalChat(show: (view: View) => void): Chat {
  return {
    platform: "terminal",
    terms: TERMINAL_TERMS,
    maxFormFields: Infinity,
    privateRepliesArePublic: false,
    progressEditsPerMinute: 0,
    fits: () => true,
    openThread: async (place) => place,
    post: async (_place, view, marker) => {
      show(view);
      return marker;
    },
    find: async () => null,
    edit: async (_place, _messageId, view) => show(view),
    replyPrivately: async (_place, _to, view) => {
      show(view);
      return null;
    },
    notify: async (_place, _to, view) => show(view),
    upload: (_place, file) => save(file).then(() => null),
    remove: async () => {},
    retitle: async () => {},
    canRead: async () => false,
    sendDirect: async (_to, view) => show(view),
    ownsId: () => false,
    nameOf: async () => null,
    isShared: async () => false,
    isInGroup: async () => false,
    readThread: async () => [],
    readRecent: async () => [],
    readMessage: async () => null,
    download: async () => new Uint8Array(),
    link: () => "",
  };
}

/** Never over another file, which may hold someone's edits. */
async function save({ name, content }: OutFile): Promise<void> {
  try {
    await writeFile(name, content, { flag: "wx" });
  } catch (error) {
    const existing = await readFile(name).catch(() => null);
    if (!existing) throw new Refusal(`Could not save ${name}: ${errorMessage(error)}`);
    if (!existing.equals(Buffer.from(content)))
      throw new Refusal(
        `${name} exists and differs from this export, so I left it alone. Move it, and ask again.`,
      );
  }
  process.stderr.write(`Saved ${name}\n`);
}

function newInput(): Omit<Press, "action" | "person"> {
  return { id: randomUUID(), place: TERMINAL, direct: true, outsider: false };
}

function typedMessage(text: string): Incoming {
  return {
    ...newInput(),
    author: operator(),
    sender: "person",
    text,
    mentions: [],
    attachments: [],
    parts: [],
    addressed: true,
    replyTo: null,
  };
}

function toPress(action: string): Press {
  return { ...newInput(), person: operator(), action };
}
