/** The sheet that is open over a match. */

import { Scoresheet } from "@/ending/scoresheet.tsx";
import { openPlayback } from "@/navigation.ts";
import { HelpSheet } from "@/rules/help_sheet.tsx";
import { Sheet } from "@/ui/sheet.tsx";
import { AfterMatch } from "./after_match.tsx";
import { ChatPanel } from "./chat.tsx";
import { History } from "./history.tsx";
import type { MatchView, SheetName } from "./match_view.ts";
import { Menu } from "./menu.tsx";
import { MoveSeatSheet } from "./move_seat.tsx";
import { ProposalForm, ProposalQuestion } from "./proposals.tsx";
import { AbortQuestion, ClaimQuestion, DrawQuestion, ResignQuestion } from "./questions.tsx";
import { Proposals } from "./rematch.tsx";
import { HaltedSheet, SealingSheet } from "./sealing.tsx";
import { SeatLinkSheet } from "./seat_link.tsx";
import { TakebackQuestion } from "./takebacks.tsx";
import { Invite } from "./waiting_room.tsx";

/** The sheets that a spectator does not have. */
const PLAYER_SHEETS = {
  seat: SeatLinkSheet,
  sealing: SealingSheet,
  move: MoveSeatSheet,
  halted: HaltedSheet,
  draw: DrawQuestion,
  resign: ResignQuestion,
  abort: AbortQuestion,
  claim: ClaimQuestion,
  takeback: TakebackQuestion,
  propose: ProposalForm,
  proposal: ProposalQuestion,
};

interface OpenSheetProps {
  match: MatchView;
  sheet: SheetName;
  /** How many lines of chat have not been seen. */
  unread: number;
}

export function OpenSheet({ match, sheet, unread }: OpenSheetProps) {
  const { client, session, seated, game, scene } = match;
  const close = () => match.show(null);
  switch (sheet) {
    case "menu":
      return <Menu match={match} />;
    case "history":
      return (
        <Sheet title="History" class="log-sheet" onClose={close}>
          <History game={game} scene={scene} />
        </Sheet>
      );
    case "chat":
      return (
        <Sheet title="Chat" class="log-sheet" onClose={close}>
          <ChatPanel match={match} />
        </Sheet>
      );
    case "symbols":
    case "cards":
    case "rules":
      return <HelpSheet seated={seated} game={game} scene={scene} firstPage={sheet} onClose={close} />;
    case "invite":
      return (
        <Sheet title="Invite someone to watch" onClose={close}>
          <Invite match={match} />
        </Sheet>
      );
    case "scores":
      return (
        <Scoresheet
          client={client}
          game={game}
          scene={scene}
          actions={<AfterMatch match={match} unread={unread} />}
          proposals={<Proposals match={match} />}
          onOpen={openPlayback}
          onClose={close}
        />
      );
    default: {
      const PlayerSheet = PLAYER_SHEETS[sheet];
      return session && <PlayerSheet match={match} session={session} />;
    }
  }
}
