import { useState } from "preact/hooks";
import { MoveBar } from "@/board/move_bar.tsx";
import { useMove } from "@/board/use_move.ts";
import { IconButton } from "@/ui/icon.tsx";
import { DISCARD, startMove } from "./builder.ts";
import { City } from "./city.tsx";
import { Details } from "./details.tsx";
import { Layout } from "./layout.tsx";
import { Draft, hasOptions, Options } from "./offer.tsx";
import type { Controls, Subject } from "./piece.tsx";
import { cityOf, nameOf, type WondersScene } from "./position.ts";
import { hint, recap } from "./previews.ts";
import { Track } from "./track.tsx";

export function Board({ scene }: { scene: WondersScene }) {
  const move = useMove(scene, startMove);
  const [subject, inspect] = useState<Subject | null>(null);
  // The version of the position is kept, and not a flag, so that the next decision opens on its options.
  const [lookingAt, lookAt] = useState<number | null>(null);
  const controls: Controls = { scene, move, inspect };
  const { item, use } = move.builder;
  const { draft, decision } = scene.view;
  const selected = use && use !== DISCARD ? use : item;
  const isLooking = lookingAt === scene.version;
  const choice = (id: string, words: string, unseen?: string) =>
    move.builder.choices.includes(id) && (
      <button
        type="button"
        class={`button sw-${id}`}
        data-choice={id}
        aria-pressed={move.builder.has(id)}
        onClick={() => move.choose(id)}
      >
        {words}
        {unseen && <span class="visually-hidden">{unseen}</span>}
      </button>
    );
  const pay = cityOf(scene, scene.near).discard_coins;
  return (
    <div
      class="sw-board"
      data-is-draft={draft !== null}
      data-has-card={move.builder.choices.includes(DISCARD)}
    >
      <City controls={controls} seat={scene.far} />
      <section class="sw-table" aria-label="Table">
        {draft
          ? <Draft controls={controls} />
          : hasOptions(scene) && !isLooking
          ? <Options controls={controls} />
          : <Layout controls={controls} />}
        {!draft && <Track controls={controls} />}
      </section>
      <City controls={controls} seat={scene.near} />
      <MoveBar scene={scene} move={move} hint={hint(scene, selected)} lastMove={recap(scene)}>
        {selected && decision?.kind !== "start" && (
          <IconButton
            icon="info"
            label={`About ${nameOf(scene, selected)}`}
            onClick={() => inspect({ item: selected })}
          />
        )}
        {choice(DISCARD, `Discard +${pay}`, " coins")}
        {choice("me", "I start")}
        {choice("opponent", "They start")}
        {hasOptions(scene) && (
          <button
            type="button"
            class="button sw-look"
            aria-pressed={isLooking}
            onClick={() => lookAt(isLooking ? null : scene.version)}
          >
            See table
          </button>
        )}
      </MoveBar>
      {subject && <Details scene={scene} subject={subject} onClose={() => inspect(null)} />}
    </div>
  );
}
