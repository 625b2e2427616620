/** The version of every shape in docs/cli.md. It stands apart so that `council list` loads no report. */
export const JSON_VERSION = 1;
