import { expect, test, vi } from "vitest";
import { WAIT } from "../support/thread.ts";
import { onEachPlatform, SHORT_LEASE } from "./scene.ts";

onEachPlatform(
  (scene, platform) => {
    const direct = () =>
      platform === "slack"
        ? scene.chat.roots(scene.chat.channelId("dm", "Lin"))
        : scene.chat.directPosts("Lin");

    test("a key that fails on a worker is told once, and the spend is shown by name", async () => {
      scene.panel.override({ model: "gemini" }, { status: 401 });
      const { card } = await scene.convene("should we sell?", { channel: "sales" });
      expect(card.text).toContain("refused the key (HTTP 401). An admin can fix that.");
      await vi.waitFor(() => expect(direct()[0]?.text).toContain("Check PANEL_API_KEY"), WAIT);

      await scene.restart();
      await scene.convene("should we buy?");
      const { shown } = await scene.chat.command("usage", { user: "Lin" });
      expect(shown.text).toMatch(/#sales: (\$|less)[^]*Ada: (\$|less)/);
      expect(await scene.store.alerts.due(platform, Date.now() + 3_600_000)).toEqual([]);
      expect(direct()).toHaveLength(1);
    });
  },
  {
    roles: ["gateway", "worker"],
    env: SHORT_LEASE,
    settings: (chat) => ({ access: { admins: { people: [chat.idOf("Lin")] } } }),
  },
);
