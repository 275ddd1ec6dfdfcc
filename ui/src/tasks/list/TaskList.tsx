import { useVirtualizer } from "@tanstack/react-virtual";
import {
  type ReactNode,
  useCallback,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import { Button } from "../../components/Button";
import { Empty, Pending } from "../../components/States";
import { today } from "../../i18n/environment";
import type { ProjectRow } from "../../ipc/bindings";
import { addDays, daysFrom } from "../../lib/days";
import { useStore } from "../../lib/store";
import { iconOf, isNarrowed, type List, nests, queryOf, type Refinement, typeOf } from "../lists";
import { opened, refine, refinement, scrollRequest, select } from "../state";
import { s as taskStrings } from "../strings";
import { showRows } from "./cursor";
import { GroupHeader, PinnedGroup } from "./GroupHeader";
import { layOut, lineAt, lineOf } from "./layout";
import { Row } from "./Row";
import { emptyHints, emptyTitles } from "./strings";
import { offsetAround, useSlice } from "./useSlice";
import "./list.css";

const ROW_HEIGHT = 34;
const HEADER_HEIGHT = 44;

/** The groups to show even while they are empty. */
function standingGroups(list: List, day: string, project: ProjectRow | undefined): string[] {
  if (typeOf(list) === "upcoming") return daysFrom(addDays(day, 1), 7);
  return project ? ["", ...project.headings] : [];
}

export function TaskList({
  list,
  project,
}: {
  list: List;
  project: ProjectRow | undefined;
}): ReactNode {
  const narrowing = useStore(refinement);
  if (list.kind === "search" && !isNarrowed(narrowing))
    return <Nothing list={list} narrowing={narrowing} />;
  return <VirtualList list={list} project={project} narrowing={narrowing} />;
}

function Nothing({ list, narrowing }: { list: List; narrowing: Refinement }): ReactNode {
  const type = isNarrowed(narrowing) ? "filter" : typeOf(list);
  return (
    <Empty icon={iconOf(list)} title={emptyTitles[type]} hint={emptyHints[type]}>
      {isNarrowed(narrowing) && (
        <Button onClick={() => refine({})}>{taskStrings.clearFilters}</Button>
      )}
    </Empty>
  );
}

interface Props {
  list: List;
  project: ProjectRow | undefined;
  narrowing: Refinement;
}

function VirtualList({ list, project, narrowing }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [offset, setOffset] = useState(0);
  const { slice, request } = useSlice(queryOf(list, narrowing), offset);
  const day = today();
  const layout = useMemo(
    () =>
      layOut(
        slice ?? { groups: [], total: 0 },
        isNarrowed(narrowing) ? [] : standingGroups(list, day, project),
      ),
    [slice, narrowing, list, day, project],
  );

  const getItemKey = useCallback(
    (line: number): string | number => {
      const { section, index } = lineAt(layout, line) ?? {};
      if (index === undefined) return `group ${section?.key}`;
      return slice?.tasks[index - slice.offset]?.id ?? line;
    },
    [layout, slice],
  );
  const virtualizer = useVirtualizer({
    count: layout.lines,
    getScrollElement: () => scroller.current,
    estimateSize: (line) =>
      lineAt(layout, line)?.index === undefined ? HEADER_HEIGHT : ROW_HEIGHT,
    getItemKey,
    initialRect: { width: innerWidth, height: innerHeight },
    overscan: 8,
    paddingStart: 4,
    paddingEnd: 72,
    scrollPaddingStart: HEADER_HEIGHT,
    scrollPaddingEnd: 2 * ROW_HEIGHT,
  });
  const items = virtualizer.getVirtualItems();

  const top = lineAt(layout, items[0]?.index ?? 0);
  const wantedOffset = offsetAround(top?.index ?? top?.section.first ?? 0);
  // One request at a time, so that a fast scroll does not queue slices that nobody will see.
  if (wantedOffset !== offset && !request.isFetching) setOffset(wantedOffset);

  useLayoutEffect(() => showRows(slice && { slice, layout }), [slice, layout]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new filter starts from the top
  useLayoutEffect(() => {
    scroller.current?.scrollTo(0, 0);
  }, [narrowing]);

  const asked = useStore(scrollRequest);
  useEffect(() => {
    if (!asked || !slice || asked.index >= slice.total) return;
    virtualizer.scrollToIndex(lineOf(layout, asked.index));
    scrollRequest.set(null);
  }, [asked, slice, layout, virtualizer]);

  const uppermost = lineAt(layout, virtualizer.range?.startIndex ?? 0);
  const pinned =
    uppermost?.index !== undefined && uppermost.section.key !== "" && uppermost.section;

  if (!slice || request.error) return <Pending query={request} />;
  if (slice.total === 0 && (!project || layout.lines === 0))
    return <Nothing list={list} narrowing={narrowing} />;
  return (
    <div
      ref={scroller}
      className="task-scroller"
      onPointerDown={({ target }) => {
        if (target instanceof Element && !target.matches(".task-lines")) return;
        opened.set(null);
        select(null);
      }}
    >
      {pinned && <PinnedGroup list={list} group={pinned} />}
      <ul
        className="task-lines column"
        aria-label={taskStrings.tasks}
        style={{ height: virtualizer.getTotalSize(), paddingTop: items[0]?.start }}
      >
        {items.map(({ key, index: line }) => {
          const { section, index } = lineAt(layout, line) ?? {};
          const task = index === undefined ? undefined : slice.tasks[index - slice.offset];
          return (
            <li
              key={key}
              ref={virtualizer.measureElement}
              data-index={line}
              aria-label={task?.title}
            >
              {section && index === undefined && (
                <GroupHeader list={list} group={section} project={project} />
              )}
              {section && task && (
                <Row task={task} list={list} group={section.key} nesting={nests(list, narrowing)} />
              )}
              {index !== undefined && !task && <div className="task task-unloaded" />}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
