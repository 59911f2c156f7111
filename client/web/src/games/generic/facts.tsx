/** Draws any JSON value for a person to read. */

import { readable } from "@/ui/terms.ts";

/** A wider grid would not fit a phone, so it is shown row by row. */
const MOST_COLUMNS = 10;

function isNested(value: unknown): value is object {
  return typeof value === "object" && value !== null && Object.keys(value).length > 0;
}

function isFlatList(value: unknown): value is unknown[] {
  return Array.isArray(value) && !value.some(isNested);
}

function isGrid(value: object): value is unknown[][] {
  if (!Array.isArray(value) || value.length < 3 || !value.every(isFlatList)) return false;
  const width = value[0]?.length ?? 0;
  return width > 1 && width <= MOST_COLUMNS && value.every((row) => row.length === width);
}

function spell(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return typeof value === "object" || value === "" ? "none" : String(value);
}

export function Facts({ value }: { value: unknown }) {
  if (!isNested(value)) return <span>{spell(value)}</span>;
  if (isFlatList(value)) {
    return <ul class="chips">{value.map((item, index) => <li key={index}>{spell(item)}</li>)}</ul>;
  }
  if (isGrid(value)) {
    return (
      <table>
        <tbody>
          {value.map((row, y) => (
            <tr key={y}>
              {row.map((cell, x) => <td key={x}>{cell === null || cell === "" ? "" : spell(cell)}</td>)}
            </tr>
          ))}
        </tbody>
      </table>
    );
  }
  return (
    <dl>
      {Object.entries(value).map(([name, inner]) => (
        <div key={name} data-is-nested={isNested(inner) && !isFlatList(inner)}>
          <dt>{readable(name)}</dt>
          <dd>
            <Facts value={inner} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
