import { useMutation } from "@tanstack/react-query";
import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "../components/Button";
import { Select } from "../components/Fields";
import { FailureNotice, Pending } from "../components/States";
import { toastFailure } from "../components/toasts";
import type { HolidayYear } from "../ipc/bindings";
import { call, shell } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { Group, Setting } from "../settings/Setting";
import { s } from "./strings";

type Choice = "zone" | "china" | "weekdays";

function choiceOf(chosen: boolean | null): Choice {
  if (chosen === null) return "zone";
  return chosen ? "china" : "weekdays";
}

function choose(choice: Choice): void {
  const in_china = choice === "zone" ? null : choice === "china";
  call("follow_holidays", { in_china }).catch(toastFailure);
}

function Year({ table }: { table: HolidayYear }): ReactNode {
  const { year, added, days_off, workdays } = table;
  return (
    <div className="setting">
      <div className="grow">
        <p>{added ? s.added(year) : s.builtIn(year)}</p>
        <p className="muted small">{s.counts(days_off, workdays)}</p>
      </div>
      {added && (
        <IconButton
          icon={X}
          label={s.remove(year)}
          onClick={() => call("remove_holidays", { year }).catch(toastFailure)}
        />
      )}
    </div>
  );
}

export function Holidays(): ReactNode {
  const request = useCall("holidays", {});
  const adding = useMutation({
    async mutationFn() {
      const path = await shell.chooseFile();
      if (path !== null) await call("add_holidays", { path });
    },
  });
  if (!request.data) return <Pending query={request} />;
  const { chosen, in_china, years, missing } = request.data;
  const showsTables = in_china || years.some((table) => table.added);
  return (
    <Group
      title={s.holidays}
      hint={showsTables ? s.tableHint : undefined}
      actions={
        showsTables && (
          <Button icon={Plus} onClick={() => adding.mutate()}>
            {s.addTable}
          </Button>
        )
      }
    >
      {adding.error && <FailureNotice failure={adding.error} />}
      {missing !== null && <p className="notice">{s.missing(missing)}</p>}
      <div className="settings-card">
        <Setting label={s.workdays} hint={in_china ? s.inChina : s.elsewhere}>
          {(id) => (
            <Select<Choice>
              id={id}
              value={choiceOf(chosen)}
              options={[
                ["zone", s.byZone],
                ["china", s.china],
                ["weekdays", s.weekdays],
              ]}
              onChange={choose}
            />
          )}
        </Setting>
        {showsTables &&
          years.map((table) => <Year key={`${table.year} ${table.added}`} table={table} />)}
      </div>
    </Group>
  );
}
