/** Of every shape in docs/cli.md. */
export const JSON_VERSION = 1;
