import { type ReactNode, useState } from "react";
import { Button } from "../components/Button";
import { Checkbox } from "../components/Fields";
import { say } from "../i18n/strings";
import type { Mention, Ticked } from "../ipc/bindings";
import { s } from "./strings";

const PAGE = 50;

function nameOf({ label, name }: Mention): string {
  return name || say(label);
}

function detailOf({ label, name, excerpt }: Mention): string {
  return [name && say(label), excerpt !== name && excerpt].filter(Boolean).join(" · ");
}

interface Props {
  mentions: Mention[];
  ticked: Ticked;
  onChange: (ticked: Ticked) => void;
}

/** The other places that have a memory's words. Only those that the user ticks lose them. */
export function Elsewhere({ mentions, ticked, onChange }: Props): ReactNode {
  const [shown, setShown] = useState(PAGE);
  if (mentions.length === 0) return null;
  const ids = ticked === "all" ? mentions.map(({ id }) => id) : ticked.only;
  const tick = (id: string, on: boolean): void =>
    onChange({ only: on ? [...ids, id] : ids.filter((other) => other !== id) });
  return (
    <section aria-label={s.elsewhere}>
      <h4 className="list-heading">{s.elsewhere}</h4>
      <p className="small">{s.elsewhereHint}</p>
      <ul className="mentions">
        {mentions.length > 1 && (
          <li>
            <Checkbox
              label={s.everywhere}
              on={ticked === "all"}
              onChange={(on) => onChange(on ? "all" : { only: [] })}
            />
          </li>
        )}
        {mentions.slice(0, shown).map((mention) => (
          <li key={mention.id}>
            <Checkbox
              label={nameOf(mention)}
              hint={detailOf(mention)}
              on={ids.includes(mention.id)}
              onChange={(on) => tick(mention.id, on)}
            />
          </li>
        ))}
      </ul>
      {mentions.length > shown && (
        <Button onClick={() => setShown(shown + PAGE)}>
          {s.showMore(Math.min(PAGE, mentions.length - shown))}
        </Button>
      )}
    </section>
  );
}
