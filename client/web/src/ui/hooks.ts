import { useEffect, useReducer, useState } from "preact/hooks";

export function useRedraw(): () => void {
  return useReducer<number, void>((count) => count + 1, 0)[1];
}

export function useMedia(query: string): boolean {
  const redraw = useRedraw();
  useEffect(() => {
    const media = matchMedia(query);
    media.addEventListener("change", redraw);
    return () => media.removeEventListener("change", redraw);
  }, [query]);
  return matchMedia(query).matches;
}

/** Null while it loads, and an `Error` if it cannot be. A new `key` loads it afresh. */
export function useLoaded<T>(key: unknown, load: () => Promise<T>): T | Error | null {
  const [loaded, setLoaded] = useState<{ key: unknown; value: T | Error } | null>(null);
  useEffect(() => {
    let isWanted = true;
    const take = (value: T | Error) => isWanted && setLoaded({ key, value });
    load().then(take, take);
    return () => void (isWanted = false);
  }, [key]);
  return loaded && loaded.key === key ? loaded.value : null;
}
