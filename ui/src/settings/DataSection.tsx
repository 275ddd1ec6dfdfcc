import { Download, Upload } from "lucide-react";
import type { ReactNode } from "react";
import { Backups } from "../backups/Backups";
import { Everything } from "../backups/Everything";
import { Button } from "../components/Button";
import { Menu } from "../components/Menu";
import { exportItems, startImport } from "../exchange/actions";
import { s as exchange } from "../exchange/strings";
import type { Settings } from "../ipc/bindings";
import { Group, Setting } from "./Setting";
import { s } from "./strings";

export default function DataSection({ settings }: { settings: Settings }): ReactNode {
  return (
    <div className="settings-groups">
      <Backups />
      <Everything />
      <Group title={s.otherApps}>
        <div className="settings-card">
          <Setting label={exchange.importTitle} hint={exchange.importHint}>
            {() => (
              <Button icon={Download} onClick={startImport}>
                {exchange.importButton}
              </Button>
            )}
          </Setting>
          <Setting label={exchange.exportTitle} hint={exchange.exportHint}>
            {() => (
              <Menu items={exportItems()}>
                <Button icon={Upload}>{exchange.exportButton}</Button>
              </Menu>
            )}
          </Setting>
        </div>
      </Group>
      <div className="settings-card">
        <Setting label={s.folder} hint={s.folderHint}>
          {() => <code>{settings.data_folder}</code>}
        </Setting>
      </div>
    </div>
  );
}
