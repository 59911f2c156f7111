import { MessagePage } from "@/ui/message_page.tsx";

export function FrontPage() {
  return <MessagePage icon="home" title="Duelhall" text="Open the link that your friend sent you." />;
}
