/** The symbols of the ratings, the terrains and the Spark, on a grid of 24. */

const PATHS: Record<string, string> = {
  age:
    "M5 2h14v3c0 4-4 5-5 7 1 2 5 3 5 7v3H5v-3c0-4 4-5 5-7-1-2-5-3-5-7zm3 3c0 1 .5 2 1 2.5h6c.5-.5 1-1.5 1-2.5z",
  height: "m12 1 9 10h-6v11H9V11H3z",
  grandeur: "m1 5 6 6 5-9 5 9 6-6-3 13H4zm3 14.5h16V22H4z",
  legend: "M1 4c4-1 8 0 10 2v15c-2-2-6-3-10-2zm22 0c-4-1-8 0-10 2v15c2-2 6-3 10-2z",
  castle: "M4 2h4v3h2V2h4v3h2V2h4v7l-2 2v7l2 4h-5.5v-5a2.5 2.5 0 0 0-5 0v5H4l2-4v-7L4 9z",
  city: "M1 22V11h6v11zm7.5 0V5L12 1l3.5 4v17zM17 22V8h6v14zM11 7v3h2V7zm0 5v3h2v-3zm8-1v3h2v-3z",
  market:
    "M4 3h16l3 7a3.6 3.3 0 0 1-7.3 0 3.6 3.3 0 0 1-7.4 0A3.6 3.3 0 0 1 1 10zM4 14.5h2.5V18h11v-3.5H20V22H4z",
  coast: "M1 6q5.5-5 11 0t11 0v4.5q-5.5 5-11 0t-11 0zm0 8.5q5.5-5 11 0t11 0V19q-5.5 5-11 0T1 19z",
  spark: "M12 0q2 10 12 12-10 2-12 12Q10 14 0 12q10-2 12-12z",
  lock: "M4 10h2.5V7a5.5 5.5 0 0 1 11 0v3H20v12H4zm5 0h6V7a3 3 0 0 0-6 0z",
  pile: "M9 2h12v17H9zM3 6h4v15h10v2H3z",
  arrow: "m8 4 10 8-10 8z",
};

/** It is decoration: whatever holds it has the words. */
export function Glyph({ name }: { name: string }) {
  return (
    <svg class="dd-glyph" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function TerrainBadge({ terrain }: { terrain: string }) {
  return (
    <span class="dd-terrain" data-terrain={terrain}>
      <Glyph name={terrain} />
    </span>
  );
}
