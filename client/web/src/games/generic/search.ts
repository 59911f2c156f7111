/** Finds the way through a long list of actions. */

function wordsOf(text: string): string[] {
  return text.normalize("NFKC").toLowerCase().split(/[\s_]+/).filter(Boolean);
}

/** The actions that hold every word of the query, in any order and letter case. One that equals it is first. */
export function matching(actions: readonly string[], query: string): string[] {
  const wanted = wordsOf(query);
  const [exact, others]: [string[], string[]] = [[], []];
  for (const action of actions) {
    const text = wordsOf(action).join(" ");
    if (wanted.every((word) => text.includes(word))) {
      (text === wanted.join(" ") ? exact : others).push(action);
    }
  }
  return [...exact, ...others];
}

/** Groups actions by their first word. Those that share it with no other go together, under "". */
export function byVerb(actions: readonly string[]): Map<string, string[]> {
  const verbOf = (action: string) => action.split(" ")[0] ?? "";
  const uses = new Map<string, number>();
  for (const verb of actions.map(verbOf)) uses.set(verb, (uses.get(verb) ?? 0) + 1);
  const groups = new Map<string, string[]>();
  for (const action of actions) {
    const verb = uses.get(verbOf(action)) === 1 ? "" : verbOf(action);
    if (!groups.has(verb)) groups.set(verb, []);
    groups.get(verb)?.push(action);
  }
  return groups;
}
