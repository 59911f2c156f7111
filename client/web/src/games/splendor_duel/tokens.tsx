/** The board of tokens, and beside it the royals, the bag and the privilege button. */

import { isYou } from "@/board/scene.ts";
import { capitalised } from "@/ui/words.ts";
import { RoyalFace } from "./faces.tsx";
import { type Controls, Piece } from "./piece.tsx";
import { royalOf, sideOf, tokenAt, total } from "./position.ts";
import { Gem, Sign } from "./symbols.tsx";
import { gains, spelled } from "./words.ts";

export function TokenBoard({ controls }: { controls: Controls }) {
  const { scene: { view, catalogue }, recap, builder } = controls;
  const [cells, size] = [catalogue.cells.flat(), catalogue.cells.length];
  const isNarrowed = builder.selection.cells.length > 0 && !builder.selection.isSpending;
  const centres = catalogue.spiral.map((cell) => cells.indexOf(cell))
    .map((index) => [index % size + 0.5, Math.floor(index / size) + 0.5]);
  const toFill = builder.selection.whole === "replenish"
    ? catalogue.spiral.filter((cell) => !tokenAt(controls.scene, cell)).slice(0, total(view.bag))
    : [];
  return (
    <section
      class="sd-tokens"
      aria-label="Token board: columns a to e, rows 1 to 5"
      data-is-narrowed={isNarrowed}
    >
      <svg class="sd-spiral" viewBox={`0 0 ${size} ${size}`} aria-hidden="true">
        <path d={`M${centres}`} />
      </svg>
      {cells.map((cell, index) => {
        const [token, taken] = [view.board[index], recap.emptied.get(cell)];
        const edge = (index < size ? cell.charAt(0) : "") + (index % size ? "" : cell.slice(1));
        const name = edge && <small aria-hidden="true">{edge}</small>;
        if (!token) {
          const label = `${cell} is empty${taken ? `, ${taken} just taken` : ""}`;
          return (
            <span
              key={cell}
              class="sd-cell"
              role="img"
              aria-label={label}
              data-was-taken={Boolean(taken)}
              data-will-fill={toFill.includes(cell)}
            >
              {name}
              {taken && <Gem kind={taken} />}
            </span>
          );
        }
        return (
          <Piece
            key={cell}
            controls={controls}
            spot={`cell ${cell}`}
            label={`${capitalised(token)} at ${cell}`}
            class="sd-cell"
            data-is-fresh={recap.fresh.has(cell)}
          >
            {name}
            <span
              key={token}
              class="sd-chip"
              data-kind={token}
              data-piece={`${cell}-${token}`}
              data-from="bag"
            >
              <Gem kind={token} />
            </span>
            {controls.pressed.has(`cell ${cell}`) && <Sign name="check" />}
          </Piece>
        );
      })}
    </section>
  );
}

export function Tools({ controls }: { controls: Controls }) {
  const { scene, choices } = controls;
  const { bag, royals } = scene.view;
  const { privileges, royals: won } = sideOf(scene, scene.near);
  const crowns = isYou(scene, scene.near) && scene.catalogue.royal_at_crowns[won.length];
  const bagWord = choices.has("replenish") ? "Replenish" : "Bag";
  return (
    <div class="sd-tools">
      <section class="sd-royals" aria-label="Royals">
        <p aria-hidden="true">{crowns ? `Royal at ${crowns} crowns` : "Royals"}</p>
        {Object.keys(scene.catalogue.royals).map((royal) =>
          royals.includes(royal)
            ? (
              <Piece
                key={royal}
                controls={controls}
                spot={`royal ${royal}`}
                label={`Royal: ${gains(scene, royalOf(scene, royal))}`}
                class="sd-card"
                data-piece={royal}
              >
                <RoyalFace royal={royalOf(scene, royal)} />
              </Piece>
            )
            : <span key={royal} class="sd-slot" />
        )}
      </section>
      <Piece
        controls={controls}
        spot="replenish"
        label={`${bagWord}: ${spelled(bag)}`}
        class="sd-tool"
        data-piece="bag"
      >
        <b>
          <Sign name="bag" />
          {total(bag)}
        </b>
        <span>{bagWord}</span>
      </Piece>
      {(isYou(scene, scene.near) || choices.has("privilege")) && (
        <Piece
          controls={controls}
          spot="privilege"
          label={`Privilege: you have ${privileges}`}
          class="sd-tool"
        >
          <b>
            <Sign name="take_privilege" />
            {privileges}
          </b>
          <span>Privilege</span>
        </Piece>
      )}
    </div>
  );
}
