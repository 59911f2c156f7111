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
    case "seat":
      return session && <SeatLinkSheet session={session} onClose={close} />;
    case "sealing":
      return session && <SealingSheet match={match} session={session} />;
    case "move":
      return session && <MoveSeatSheet session={session} onClose={close} />;
    case "halted":
      return session && <HaltedSheet match={match} session={session} />;
    case "draw":
      return session && <DrawQuestion match={match} session={session} />;
    case "resign":
      return session && <ResignQuestion match={match} session={session} />;
    case "claim":
      return session && <ClaimQuestion match={match} session={session} />;
    case "takeback":
      return session && <TakebackQuestion match={match} session={session} />;
    case "propose":
      return session && <ProposalForm match={match} session={session} />;
    case "proposal":
      return session && <ProposalQuestion match={match} session={session} />;
    case "abort":
      return session && <AbortQuestion match={match} session={session} />;
  }
}
