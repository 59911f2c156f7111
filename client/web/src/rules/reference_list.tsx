/** Draws a game's reference, with a search box and filters. */

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { announce } from "@/ui/announcer.tsx";
import { Icon } from "@/ui/icon.tsx";
import { capitalised, count } from "@/ui/words.ts";
import { type Entry, type Filter, filtered, NO_FILTER, type Section } from "./reference.ts";

interface ReferenceListProps {
  sections: Section[];
  /** What an entry's `family` is called, such as `colour`. */
  familyWord: string;
  note?: string;
  class?: string;
}

export function ReferenceList({ sections, familyWord, note, class: extra = "" }: ReferenceListProps) {
  const [filter, setFilter] = useState(NO_FILTER);
  const root = useRef<HTMLDivElement>(null);
  const all = sections.flatMap(({ entries }) => entries);
  const shown = filtered(sections, filter);
  const found = shown.flatMap(({ entries }) => entries).length;
  useLayoutEffect(() => void root.current?.closest(".sheet-body")?.scrollTo(0, 0), [filter]);
  useEffect(() => {
    if (filter !== NO_FILTER) announce(`${count(found, "entry", "entries")} found.`);
  }, [filter]);

  const select = (name: keyof Filter, label: string, options: string[][]) => (
    <select
      aria-label={label}
      value={filter[name]}
      onChange={({ currentTarget: { value } }) => setFilter({ ...filter, [name]: value })}
    >
      {options.map(([value, words]) => <option key={value} value={value}>{words}</option>)}
    </select>
  );
  const families = [...new Set(all.flatMap(({ family }) => family ?? []))];
  return (
    <div class={`reference ${extra}`} ref={root}>
      <div class="reference-filters" role="search">
        <input
          type="search"
          aria-label="Search the cards"
          placeholder="Search"
          autocomplete="off"
          enterkeyhint="search"
          value={filter.words}
          onInput={({ currentTarget: { value } }) => setFilter({ ...filter, words: value })}
        />
        {all.some(({ isSeen }) => isSeen !== undefined) &&
          select("sight", "Seen so far", [["", "Seen or not"], ["seen", "Seen"], ["unseen", "Not seen"]])}
        {select("section", "Kind", [["", "Every kind"], ...sections.map(({ title }) => [title, title])])}
        {select("family", capitalised(familyWord), [
          ["", `Any ${familyWord}`],
          ...families.map((family) => [family, capitalised(family)]),
        ])}
      </div>
      {note && <p class="aside">{note}</p>}
      {!found && (
        <p class="reference-nothing">
          Nothing matches.
          <button type="button" class="button" onClick={() => setFilter({ ...NO_FILTER })}>
            Show everything
          </button>
        </p>
      )}
      {shown.map(({ title, entries }) => (
        <div key={title}>
          <h3>
            {title}{" "}
            <small>{tallyOf(sections.find((section) => section.title === title)?.entries ?? [])}</small>
          </h3>
          <ul>{entries.map((entry) => <Row key={all.indexOf(entry)} entry={entry} />)}</ul>
        </div>
      ))}
    </div>
  );
}

function tallyOf(entries: Entry[]): string {
  if (entries.some(({ isSeen }) => isSeen === undefined)) return "";
  return `${entries.filter(({ isSeen }) => isSeen).length} of ${entries.length} seen`;
}

function Row({ entry: { name, drawing, lines, places = [], isSeen } }: { entry: Entry }) {
  return (
    <li data-is-seen={isSeen}>
      <span class="reference-drawing" aria-hidden="true">{drawing}</span>
      <div>
        <h4>{name}</h4>
        {lines.map((line, index) => <p key={index}>{line}</p>)}
        {places.length > 0 && (
          <div class="reference-places">
            {isSeen && (
              <span role="img" aria-label="Seen.">
                <Icon name="eye" />
              </span>
            )}
            <div>{places.map((place, index) => <p key={index}>{place}</p>)}</div>
          </div>
        )}
      </div>
    </li>
  );
}
