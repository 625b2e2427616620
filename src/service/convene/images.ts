import type { Charter } from "../../engine/record/charter.ts";
import { isPasted } from "../../engine/record/model.ts";
import { type Gathered, imageStepKey, numbered } from "../../engine/record/source.ts";
import { canSee } from "../../models/preference.ts";
import type { Store } from "../../store/store.ts";

/**
 * Picks a model that can see from those that the council already has, which the channel allows.
 * With none, each image is named as not read.
 */
export function withImageReader<T extends Gathered>(
  topic: T,
  { seats, referee, standIns }: Pick<Charter, "seats" | "referee" | "standIns">,
): T & Pick<Charter, "imageReader"> {
  const images = topic.sources.filter(({ image }) => image);
  if (images.length === 0) return topic;
  const seated = [...seats.map(({ model }) => model), referee].filter((model) => !isPasted(model));
  // A council of pasted seats alone promises to call no model.
  const imageReader =
    seated.length > 0 && [...seated, ...standIns.filter(({ price }) => price)].find(canSee);
  if (imageReader)
    return {
      ...topic,
      sources: topic.sources.map(({ image: _image, ...source }) => source),
      imageReader,
    };
  return {
    ...topic,
    sources: topic.sources.filter(({ image }) => !image),
    unread: [
      ...topic.unread,
      ...images.map(({ name }) => ({ name, cause: "no-model-sees" as const })),
    ],
  };
}

/** Keeps a request's images for the workers, each under the step that reads it. */
export async function saveImages(
  store: Store,
  { sources }: Gathered,
  charter: Charter,
): Promise<void> {
  const images = sources.flatMap(({ image }) => image ?? []);
  const steps = numbered(charter.sources).flatMap((source) => imageStepKey(source) ?? []);
  for (const [index, step] of steps.entries()) {
    const image = images[index];
    if (image) await store.images.save(charter.id, step, image);
  }
}
