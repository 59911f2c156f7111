import { capitalised } from "@/ui/words.ts";
import { nameOf, type WondersScene } from "./position.ts";

export function nameMove(scene: WondersScene, action: string): string {
  const [verb = "", item = "", card = ""] = action.split(" ");
  if (verb === "start") return item === "me" ? "Start the age" : "Let the opponent start";
  const name = nameOf(scene, item);
  switch (verb) {
    case "draft":
      return `${scene.view.draft?.method === "pass" ? "Keep" : "Draft"} ${name}`;
    case "wonder":
      return `Build ${name} with ${nameOf(scene, card)}`;
    case "revive":
      return `Build the discarded ${name}`;
    case "progress":
      return `Take ${name}`;
    default:
      return `${capitalised(verb)} ${name}`;
  }
}
