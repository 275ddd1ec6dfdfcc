import { Command } from "cmdk";
import { Check, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Keys } from "./Button";

export interface Choice {
  id: string;
  label: string;
  icon?: LucideIcon;
  /** Drawn in place of an icon, such as a project's colour. */
  mark?: ReactNode;
  detail?: string;
  chord?: string;
  checked?: boolean;
  group?: string;
  run: () => void;
}

interface Props {
  label: string;
  placeholder: string;
  text: string;
  onText: (text: string) => void;
  choices: Choice[];
  /** Shown when there is nothing to choose. */
  empty?: string;
}

/** A field over a list: type to narrow, arrows to move, Enter to choose. */
export function Choices({ label, placeholder, text, onText, choices, empty }: Props): ReactNode {
  const groups = [...new Set(choices.map((choice) => choice.group))];
  return (
    <Command className="choices" label={label} shouldFilter={false} vimBindings={false} loop>
      <Command.Input autoFocus placeholder={placeholder} value={text} onValueChange={onText} />
      <Command.List label={label}>
        {empty && <Command.Empty>{empty}</Command.Empty>}
        {groups.map((group) => (
          <Command.Group key={group ?? ""} heading={group}>
            {choices
              .filter((choice) => choice.group === group)
              .map((choice) => (
                <Command.Item
                  key={choice.id}
                  value={choice.id}
                  className="option"
                  onSelect={() => choice.run()}
                >
                  {choice.mark ?? (choice.icon && <choice.icon />)}
                  <span className="grow clip">{choice.label}</span>
                  {choice.detail && <span className="muted small clip">{choice.detail}</span>}
                  {choice.chord && <Keys chord={choice.chord} />}
                  {choice.checked && <Check />}
                </Command.Item>
              ))}
          </Command.Group>
        ))}
      </Command.List>
    </Command>
  );
}
