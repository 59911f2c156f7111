/** Style sheets look only at `data-theme` on the root, which is always `light` or `dark`. */

import { preference } from "@/preferences.ts";

const systemIsDark = () => matchMedia("(prefers-color-scheme: dark)");

export function applyTheme(): void {
  const chosen = preference("theme");
  const isDark = chosen === "dark" || (chosen !== "light" && systemIsDark().matches);
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
}

export function followSystemTheme(): void {
  applyTheme();
  systemIsDark().addEventListener("change", applyTheme);
}
