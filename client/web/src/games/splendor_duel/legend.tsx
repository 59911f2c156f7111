/** How to make each move, and what each symbol means. There is no view before the deal, so neither reads it. */

import type { Catalogue } from "@/protocol/splendor_duel_catalogue.ts";
import { type KeyRow, SymbolKey } from "@/rules/symbol_key.tsx";
import { capitalised, list } from "@/ui/words.ts";
import { CardBack, Reach } from "./faces.tsx";
import { tokenUse } from "./notes.ts";
import { Race } from "./player.tsx";
import type { SplendorScene } from "./position.ts";
import { Gem, Sign } from "./symbols.tsx";

const MOVES = [
  ["Take", "Tap up to three tokens in a line. The two ends are enough."],
  ["Buy", "Tap a card that says Buy. To keep one of your tokens and pay gold for it, tap that token."],
  ["Reserve", "Tap a card or a deck, and a gold. For a card that you cannot buy, a gold is chosen for you."],
  ["Privilege", "Tap Privilege and a gem or pearl, before your move."],
  ["Replenish", "Tap Replenish, before your move."],
  [
    "Inspect",
    "Tap any card, for what it costs each player. Tap a player's panel to see the cards that they have bought.",
  ],
];

export function Legend() {
  return (
    <>
      {MOVES.map(([move, text]) => (
        <p key={move}>
          <b>{move}.</b> {text}
        </p>
      ))}
    </>
  );
}

const sign = (name: string) => <Sign key={name} name={name} />;
const gem = (kind: string) => <Gem key={kind} kind={kind} />;

function reach(shortfall: number, { buyable = !shortfall, gained = {}, isOffered = true } = {}) {
  const price = { cost: {}, lacking: { red: shortfall }, shortfall, buyable };
  return <Reach price={price} gained={gained} isOffered={isOffered} />;
}

function cost(isHeld: boolean) {
  return (
    <span class="sd-cost" data-kinds={1}>
      <span data-is-held={isHeld}>
        {gem("red")}
        <b>2</b>
      </span>
    </span>
  );
}

function cell(marks: Record<string, boolean>, token?: string) {
  return (
    <span class="sd-tokens">
      <span class="sd-cell" {...marks}>{token && gem(token)}</span>
    </span>
  );
}

function cardRows({ abilities }: Catalogue): KeyRow[] {
  return [
    [<b key="points">3</b>, "At the top left: its points. A card with a star for its picture has no colour."],
    [sign("crowns"), "Its crowns."],
    [gem("blue"), "At the top right: its bonus, which takes one such gem off every later cost."],
    [gem("joker"), "A joker: a bonus in a colour that you already own."],
    ...Object.entries(abilities).map((
      [name, { text }],
    ): KeyRow => [sign(name), `${text} It works once.`]),
    [cost(false), "Its cost, after your bonuses. In your opponent's reserve, it is after theirs."],
    [cost(true), "A filled number: that player holds enough for this part of the cost."],
    [reach(0), "You can buy it now."],
    [reach(0, { isOffered: false }), "You could pay for it, when you next choose a move."],
    [reach(2), "You need this many more tokens, counting your gold."],
    [reach(2, { gained: { red: 1 } }), "The same, after the tokens that you have selected."],
    [reach(0, { buyable: false }), "You could pay for this joker, but have no bonus for it to join."],
    [
      <b key="eye" class="sd-their-reach" data-can-buy>{sign("eye")}</b>,
      "Your opponent could buy it. A large card also says how many tokens they need.",
    ],
    [
      <b key="new" class="sd-new">New</b>,
      "The last move brought it here. A small card has only a gold corner.",
    ],
    [
      <span key="deck" class="sd-deck">
        <CardBack level={2} size={18} />
      </span>,
      "A deck's level, and how many cards it has. In a reserve, a card that only its owner has seen.",
    ],
  ];
}

function panelRows({ victory, royal_at_crowns: marks, token_limit }: Catalogue): KeyRow[] {
  return [
    [<Race key="points" value={6} goal={victory.points} sign="points" />, `Points. ${victory.points} win.`],
    [
      <Race key="crowns" value={2} goal={victory.crowns} sign="crowns" marks={marks} />,
      `Crowns. ${victory.crowns} win, and the notches at ${list(marks.map(String))} each earn a royal.`,
    ],
    [
      <Race key="colour" value={8} goal={victory.colour} gem="green" />,
      `Points in the player's best colour. ${victory.colour} win. A bar turns red near its end.`,
    ],
    [[gem("red"), 2], `Tokens held. A turn must end with at most ${token_limit} in all.`],
    [[sign("bonus"), 2, sign("points"), 1], "Under a gem: the bonuses and the points in that colour."],
    [[sign("take_privilege"), 1], "Privileges. Each takes one gem or pearl, before the turn's move."],
    [[sign("royal"), 1], "Royals won. Those still to win are the portraits, with their points."],
    [<b key="change" class="sd-change">+2</b>, "What the move in the preview would add or take away."],
    [<b key="taken" class="sd-taken">3</b>, "Your opponent has just taken a token of this kind."],
  ];
}

const BOARD: KeyRow[] = [
  [[sign("bag"), 5], "The bag of spent tokens. Replenishing deals them along the line, from the centre out."],
  [cell({ "data-was-taken": true }, "green"), "The last move took this token."],
  [cell({ "data-is-fresh": true }), "A dot marks a token that has just come from the bag."],
  [cell({ "data-will-fill": true }), "Replenishing would fill this cell."],
  [sign("check"), "You have selected this token. A dashed outline marks what you can tap next."],
  [
    <b key="cell">c3</b>,
    "A cell, in the history. Columns are a to e from the left, and rows 1 to 5 from the top.",
  ],
];

export function Symbols({ scene: { catalogue } }: { scene: SplendorScene }) {
  const tokens = Object.keys(catalogue.tokens).map((kind): KeyRow => [
    gem(kind),
    `${capitalised(kind)}. ${tokenUse(kind)}`,
  ]);
  return (
    <SymbolKey
      class="sd-legend"
      groups={[
        ["On a card", cardRows(catalogue)],
        ["In a player's panel", panelRows(catalogue)],
        ["Tokens", tokens],
        ["On the board of tokens", BOARD],
      ]}
    />
  );
}
