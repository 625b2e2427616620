import type { Catalog } from "../../models/catalog.ts";
import { requireRight } from "../access.ts";
import type { Actor, Service } from "../service.ts";

export async function refreshModels(service: Service, actor: Actor): Promise<Catalog> {
  await requireRight(service, actor, "convene");
  return service.refreshCatalog();
}
