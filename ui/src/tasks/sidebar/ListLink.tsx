import type { ComponentProps, ReactNode } from "react";
import { screen } from "../../app/layout";
import { SidebarLink } from "../../app/SidebarLink";
import { useStore } from "../../lib/store";
import { dropTarget } from "../list/drag";
import { iconOf, keyOf, type List, titleOf } from "../lists";
import { listTarget } from "../listTarget";
import { currentList, showList } from "../state";

export function useIsCurrent(list: List): boolean {
  const current = useStore(currentList);
  return useStore(screen) === "tasks" && keyOf(current) === keyOf(list);
}

type Props = { list: List } & Partial<ComponentProps<typeof SidebarLink>>;

export function ListLink({ list, ...rest }: Props): ReactNode {
  return (
    <SidebarLink
      ref={dropTarget(listTarget(list))}
      icon={iconOf(list)}
      label={titleOf(list)}
      lettered={list.kind !== "view"}
      current={useIsCurrent(list)}
      onClick={() => showList(list)}
      {...rest}
    />
  );
}
