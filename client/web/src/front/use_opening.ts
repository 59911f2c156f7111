/** Opens a room from a form, and takes its seat. */

import { useEffect, useRef, useState } from "preact/hooks";
import { Failure } from "@/connection/failure.ts";
import { takeSeat } from "@/navigation.ts";
import type { NewRoomTerms } from "@/seats/ticket.ts";
import { openRoom } from "./opening.ts";

export function useOpening() {
  const running = useRef<AbortController | null>(null);
  const [isOpening, setIsOpening] = useState(false);
  const [problem, setProblem] = useState("");
  useEffect(() => () => running.current?.abort(), []);

  async function open(name: string, terms: NewRoomTerms): Promise<void> {
    // A second tap can come before the first has been drawn.
    if (running.current) return;
    const { signal } = running.current = new AbortController();
    setIsOpening(true);
    setProblem("");
    try {
      const ticket = await openRoom(name, terms, signal, (why) => setProblem(`${why} Still trying.`));
      if (ticket) takeSeat(ticket);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      running.current = null;
      setIsOpening(false);
      setProblem(error.message);
    }
  }
  return { isOpening, problem, open };
}
