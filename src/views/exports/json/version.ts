/** Of every shape in docs/json.md. */
export const JSON_VERSION = 1;
