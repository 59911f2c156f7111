import { capitalised } from "@/ui/words.ts";
import { type DreamScene, lockOf, placeOf } from "./position.ts";

export function nameMove(scene: DreamScene, action: string): string {
  const [verb, called = ""] = action.split(" ");
  if (verb === "call") return `Call ${capitalised(called)}`;
  const { card, spark, rating, from_discard } = lockOf(scene, action);
  const lock = `Lock ${placeOf(scene, card).name}`;
  if (from_discard) return `${lock} from the discard`;
  return spark ? `${lock} with a Spark${rating ? `, on ${capitalised(rating)}` : ""}` : lock;
}
