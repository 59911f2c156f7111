/** The theme and the sound. */

import { useId } from "preact/hooks";
import { preference, setPreference, type Theme } from "@/preferences.ts";
import { useRedraw } from "./hooks.ts";
import { Icon } from "./icon.tsx";
import { applyTheme } from "./theme.ts";

const THEMES: [Theme, string][] = [["auto", "As the device"], ["light", "Light"], ["dark", "Dark"]];

export function Settings() {
  const redraw = useRedraw();
  const id = useId();
  return (
    <>
      <label class="row">
        <Icon name="sound" />
        <span>Sound</span>
        <input
          type="checkbox"
          checked={preference("hasSound")}
          onChange={(event) => {
            setPreference("hasSound", event.currentTarget.checked);
            redraw();
          }}
        />
      </label>
      <div class="row">
        <Icon name="theme" />
        <label for={id}>Theme</label>
        <select
          id={id}
          value={preference("theme")}
          onChange={(event) => {
            setPreference("theme", event.currentTarget.value as Theme);
            applyTheme();
            redraw();
          }}
        >
          {THEMES.map(([theme, name]) => <option key={theme} value={theme}>{name}</option>)}
        </select>
      </div>
    </>
  );
}
