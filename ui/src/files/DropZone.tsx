import { Paperclip } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { attachToOpenChat } from "../chat/actions";
import { Empty } from "../components/States";
import { onFileDrag } from "../ipc/call";
import { useHasModel } from "../models/useHasModel";
import { s } from "./strings";
import { fromPath } from "./uploads";
import "./files.css";

/** Files dropped anywhere on the window go to the open chat. */
export function DropZone(): ReactNode {
  const [over, setOver] = useState(false);
  const hasModel = useHasModel();
  useEffect(() => {
    if (hasModel) return onFileDrag(setOver, (paths) => attachToOpenChat(paths.map(fromPath)));
  }, [hasModel]);
  if (!over) return null;
  return (
    <div className="drop-zone">
      <Empty icon={Paperclip} title={s.drop} hint={s.dropHint} />
    </div>
  );
}
