import { render } from "preact";
import { App } from "./app.tsx";
import { followRoute } from "./navigation.ts";
import { guardAgainstDoubleTaps } from "./ui/double_tap.ts";
import { keepFocusIn } from "./ui/focus.ts";
import { unlockSoundOnFirstTap } from "./ui/sound.ts";
import { followSystemTheme } from "./ui/theme.ts";

const root = document.getElementById("app") as HTMLElement;

followSystemTheme();
unlockSoundOnFirstTap();
guardAgainstDoubleTaps();
keepFocusIn(root);
followRoute((route) => render(<App route={route} />, root));
