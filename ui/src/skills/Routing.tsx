import { keepPreviousData } from "@tanstack/react-query";
import { BookOpen, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { Pending } from "../components/States";
import { useCall } from "../ipc/queries";
import { toolName } from "../tools/names";
import { s } from "./strings";
import { useSkillTitle } from "./useSkillTitle";

const FEWEST_SHOWN = 4;

function SkillTitle({ command }: { command: string }): ReactNode {
  return useSkillTitle(command);
}

/** What a message would reach. It asks no chat model. */
export function Routing({ query }: { query: string }): ReactNode {
  const request = useCall("route", { query }, { placeholderData: keepPreviousData, gcTime: 0 });
  const chosen = useSkillTitle(request.data?.skill ?? "");
  if (!request.data) return <Pending query={request} />;
  const { skill, candidates, relevant } = request.data;
  const otherwise = relevant > 0 ? s.wouldOffer : s.wouldNothing;
  return (
    <section aria-label={s.wouldChoose}>
      <h3 className="list-heading">{s.wouldChoose}</h3>
      <div className="entries routing">
        <p role="status">{skill ? s.wouldLoad(chosen) : otherwise}</p>
        <ol>
          {candidates
            .slice(0, Math.max(relevant, FEWEST_SHOWN))
            .map(({ key, name, kind, score, built_in, description }, index) => (
              <li
                key={kind + key}
                className={index < relevant ? "inline" : "inline muted"}
                title={description}
              >
                {kind === "skill" ? <BookOpen /> : <Wrench />}
                <span className="grow clip">
                  {kind === "skill" ? (
                    <SkillTitle command={key} />
                  ) : built_in ? (
                    toolName(key)
                  ) : (
                    name
                  )}
                </span>
                <span className="muted small">{index < relevant ? s[kind] : s.notSent}</span>
                <span className="routing-bar">
                  <span style={{ width: `${100 * Math.min(1, Math.max(0, score))}%` }} />
                </span>
                <span className="muted small routing-score">{score.toFixed(2)}</span>
              </li>
            ))}
        </ol>
      </div>
    </section>
  );
}
