// Tells the bot's posts apart by what a person sees of them.

export const isCard = ({ buttons }) => buttons.includes("Full record");

/** A status gives the ceiling until the card is up, and is then one line. */
export const isStatus = (post) =>
  !isCard(post) &&
  /at most \d+ calls|^(Done|Failed|The referee is trying again) · /.test(post.text);
