import * as discord from "../../adapters/discord/render.ts";
import * as slack from "../../adapters/slack/render.ts";
import { visibleText } from "../fakes/discord/markup.ts";

/** Each platform's real limit and renderer: the markup that is sent, and what a reader sees of it. */
export const PLATFORMS = {
  slack: {
    fits: slack.fitsSlack,
    markup: (view) =>
      slack
        .renderBlocks(view, null)
        .flatMap((block) => block.text?.text ?? block.elements?.[0].text)
        .filter((text) => typeof text === "string")
        .join("\n"),
    visible: (markup) =>
      markup
        .replaceAll("\u00AD", "")
        .replaceAll("&lt;", "<")
        .replaceAll("&gt;", ">")
        .replaceAll("&amp;", "&"),
  },
  discord: {
    fits: discord.fitsDiscord,
    markup: (view) =>
      discord
        .renderForDiscord(view)
        .body.components.flatMap(({ content }) => content ?? [])
        .join("\n"),
    visible: visibleText,
  },
};
