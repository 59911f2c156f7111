/** The page's own icons, on a grid of 24. A game keeps its symbols beside its board. */

const PATHS = {
  menu: "M4 6h16M4 12h16M4 18h16",
  close: "M6 6l12 12M18 6 6 18",
  back: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  play: "M8 5v14l11-7z",
  check: "m4 12.5 5 5L20 6.5",
  chat: "M5 4h14a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2h-8l-5 4v-4H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2z",
  history: "M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4.5l3 2",
  book: "M12 6c-2-1.5-5-2-9-2v14c4 0 7 .5 9 2 2-1.5 5-2 9-2V4c-4 0-7 .5-9 2v14",
  flag: "M5 21V4h13l-3 4.5 3 4.5H5",
  draw: "M5 9h14M5 15h14",
  stop: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM5.7 5.7l12.6 12.6",
  key: "M8 11a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zm3.2 1.3L20 3.5M16.5 7l3 3",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
  home: "m3 11 9-8 9 8M5.5 9.5V20h13V9.5M10 20v-6h4v6",
  copy: "M9 9h11v11H9zM15 5.5V4H4v11h1.5",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  download: "M12 3v12M7 10l5 5 5-5M4 20h16",
  send: "M4 4l17 8-17 8 3-8zM7 12h7",
  eye:
    "M2 12c2.5-4.5 6-7 10-7s7.5 2.5 10 7c-2.5 4.5-6 7-10 7s-7.5-2.5-10-7zm10-3a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  sound: "M4 9v6h4l5 4V5L8 9zM16.5 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3.5c0 3 1 5 4 5.5M17 6h3.5c0 3-1 5-4 5.5M12 15v5M8 20h8",
  again: "M20 12a8 8 0 1 1-2.5-5.8L20 8.5M20 4v4.5h-4.5",
  warning: "M12 3 2 20h20zM12 10v4.5M12 17.3v.2",
  info: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm0 8v6m0-9.5v.2",
  question:
    "M12 2.5a9.5 9.5 0 1 0 0 19 9.5 9.5 0 0 0 0-19zM9.2 9.5a2.8 2.8 0 1 1 4.4 2.3c-1 .7-1.6 1.1-1.6 2M12 17v.2",
  cards: "M9 3h11v15H9zM5.5 6.5H4V21h11",
  away:
    "M3 3l18 18M2 9c1.2-1.1 2.5-2 4-2.7M11 5c4-.3 8 1 11 4M5.5 13c1.2-1.1 2.6-1.9 4-2.3M9 16.5a4.5 4.5 0 0 1 6 0M12 20v.2",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4 21c.5-4 3.5-6 8-6s7.5 2 8 6",
  computer: "M5 8h14v11H5zM12 8V4M9.5 12.5v2M14.5 12.5v2M2 12v3M22 12v3",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  chart: "M3 4v16h18M7 15l4-6 4 4 5-7",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  first: "M6 5v14M18 5l-8 7 8 7",
  previous: "m15 5-8 7 8 7",
  next: "m9 5 8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
} as const;

export type IconName = keyof typeof PATHS;

/** It is decoration: whatever holds it has the words. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  onClick(): void;
  badge?: number;
  isDisabled?: boolean;
}

export function IconButton({ icon, label, onClick, badge, isDisabled }: IconButtonProps) {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={badge ? `${label}, ${badge} new` : label}
      title={label}
      aria-disabled={isDisabled}
      onClick={() => isDisabled || onClick()}
    >
      <Icon name={icon} />
      {badge ? <span class="badge" aria-hidden="true">{badge}</span> : null}
    </button>
  );
}
