import type { Catalog } from "../../models/catalog.ts";
import { requireRight } from "../access.ts";
import type { Actor } from "../actor.ts";
import type { Service } from "../service.ts";

export async function refreshModels(service: Service, actor: Actor): Promise<Catalog> {
  await requireRight(service, actor, "convene");
  return service.refreshCatalog();
}
