const parts = ["one", "two", "three", "four"];

/** The largest form that both platforms take, and a reply that fills it. */
export const pasteForm = {
  action: "paste",
  title: "Paste the reply",
  submit: "Send",
  fields: [
    ...parts.map((name) => ({
      name,
      label: name,
      required: false,
      kind: "paragraph",
      maxLength: 3000,
    })),
    { name: "model", label: "Model", required: false, kind: "text", maxLength: 60 },
  ],
};

export const pasted = {
  ...Object.fromEntries(parts.map((name) => [name, name.padEnd(3000, "é")])),
  model: "Claude",
};
