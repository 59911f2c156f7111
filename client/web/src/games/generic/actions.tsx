import { useState } from "preact/hooks";
import type { Move } from "@/board/use_move.ts";
import { capitalised, count } from "@/ui/words.ts";
import type { GenericBuilder } from "./builder.ts";
import { byVerb, matching } from "./search.ts";

/** A longer list is grouped by first word, and can be searched. */
const SHORT_LIST = 12;

export function Actions({ move }: { move: Move<GenericBuilder> }) {
  const [typed, setTyped] = useState("");
  const { choices, key: selected } = move.builder;
  const isLong = choices.length > SHORT_LIST;
  // The opponent's simultaneous move may shorten the list, and then there is no box to clear a search in.
  const query = isLong ? typed : "";
  const found = matching(choices, query);
  const groups = isLong ? byVerb(found) : new Map([["", found]]);
  return (
    <section class="generic-actions" aria-label="Moves" data-is-long={isLong}>
      {isLong && (
        <input
          type="search"
          aria-label="Search the moves"
          placeholder={`Search ${choices.length} moves`}
          autocapitalize="none"
          autocomplete="off"
          spellcheck={false}
          value={query}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter") return;
            // Otherwise the key goes on to press the button that gets the focus.
            event.preventDefault();
            event.currentTarget.parentElement?.querySelector("button")?.focus();
          }}
        />
      )}
      <div class="generic-panel" data-may-scroll>
        <p role="status" class={found.length ? "visually-hidden" : "aside"}>
          {query && (found.length ? count(found.length, "move") : "No move has those words. Try fewer.")}
        </p>
        {[...groups].map(([verb, actions]) => (
          <div key={verb} class="buttons">
            {groups.size > 1 && <h2>{capitalised(verb) || "Other moves"}</h2>}
            {actions.map((action) => (
              <button
                key={action}
                type="button"
                class="button"
                data-choice={action}
                aria-pressed={action === selected}
                onClick={() => move.choose(action)}
              >
                {action}
              </button>
            ))}
          </div>
        ))}
      </div>
    </section>
  );
}
