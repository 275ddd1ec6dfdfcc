import { ChartNoAxesColumn } from "lucide-react";
import type { ReactNode } from "react";
import { Empty, Pending } from "../components/States";
import { timeOrDash } from "../i18n/amounts";
import { number } from "../i18n/strings";
import type { Statistic } from "../ipc/bindings";
import { useCall } from "../ipc/queries";
import { toolName } from "../tools/names";
import { s } from "./strings";
import "../settings/settings.css";
import "../styles/totals.css";
import "./activity.css";

interface TableProps {
  title: string;
  hint: string;
  rows: Statistic[];
  nameOf: (row: Statistic) => string;
}

function Table({ title, hint, rows, nameOf }: TableProps): ReactNode {
  if (rows.length === 0) return null;
  return (
    <section className="stack tight totals statistics">
      <table aria-label={title}>
        <thead>
          <tr>
            <td>
              <h3>{title}</h3>
            </td>
            <th>{s.uses}</th>
            <th>{s.failures}</th>
            <th>{s.recoveries}</th>
            <th>{s.typical}</th>
            <th className="totals-minor">{s.slowest}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => {
            const { name, source, uses, failures, recoveries } = row;
            const failed = failures > recoveries ? "danger" : undefined;
            return (
              <tr key={`${source} ${name}`}>
                <th scope="row" className="clip" title={nameOf(row)}>
                  {nameOf(row)}
                </th>
                <td>{number(uses)}</td>
                <td className={failures ? failed : "muted"}>{number(failures)}</td>
                <td className={failures ? undefined : "muted"}>
                  {failures ? number(recoveries) : "–"}
                </td>
                <td>{timeOrDash(row.median_milliseconds)}</td>
                <td className="totals-minor">{timeOrDash(row.slowest_milliseconds)}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <p className="muted small">{hint}</p>
    </section>
  );
}

export function Statistics(): ReactNode {
  const request = useCall("statistics", {});
  if (!request.data) return <Pending query={request} />;
  const { tools, skills } = request.data;
  if (tools.length + skills.length === 0)
    return <Empty icon={ChartNoAxesColumn} title={s.noFigures} hint={s.noFiguresHint} />;
  return (
    <div className="screen-body">
      <div className="column settings-groups">
        <Table
          title={s.tools}
          hint={s.toolsHint}
          rows={tools}
          nameOf={({ name, source }) => (source ? `${source} · ${name}` : toolName(name))}
        />
        <Table title={s.skills} hint={s.skillsHint} rows={skills} nameOf={({ name }) => name} />
      </div>
    </div>
  );
}
