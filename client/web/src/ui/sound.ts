/** A few notes that the page makes itself. A browser allows sound only after a tap or a key. */

import { preference } from "@/preferences.ts";

const TUNES = { turn: [587, 880], chat: [740], hurry: [988, 988, 988], end: [523, 659, 784] };
const NOTE_SECONDS = 0.11;

let audio: AudioContext | null = null;

export function unlockSoundOnFirstTap(): void {
  // A phone suspends the sound again when the page is left, so every tap gets its chance.
  const unlock = () => {
    if (!preference("hasSound") || !("AudioContext" in globalThis)) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  };
  addEventListener("click", unlock);
}

export function playSound(tune: keyof typeof TUNES): void {
  if (audio?.state !== "running" || !preference("hasSound")) return;
  for (const [index, frequency] of TUNES[tune].entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
    volume.gain.setTargetAtTime(0.15, start, 0.005).setTargetAtTime(0, start + 0.03, 0.06);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  }
}
