/** The rows of a menu that set this browser's preferences. */

import { useId } from "preact/hooks";
import { preference, setPreference, type Theme } from "@/preferences.ts";
import { useRedraw } from "./hooks.ts";
import { Icon, type IconName } from "./icon.tsx";
import { applyTheme } from "./theme.ts";

const THEMES: [Theme, string][] = [["auto", "As the device"], ["light", "Light"], ["dark", "Dark"]];

interface SwitchProps {
  icon: IconName;
  label: string;
  /** The preference that it turns on and off. */
  name: "hasSound" | "hasHints";
  onTurnOn?(): void;
}

export function Switch({ icon, label, name, onTurnOn }: SwitchProps) {
  const redraw = useRedraw();
  return (
    <label class="row">
      <Icon name={icon} />
      <span>{label}</span>
      <input
        type="checkbox"
        checked={preference(name)}
        onChange={({ currentTarget: { checked } }) => {
          setPreference(name, checked);
          if (checked) onTurnOn?.();
          redraw();
        }}
      />
    </label>
  );
}

export function Settings() {
  const redraw = useRedraw();
  const id = useId();
  return (
    <>
      <Switch icon="sound" label="Sound" name="hasSound" />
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
