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
import { Empty, FailureNotice, Pending } from "../../components/States";
import { today } from "../../i18n/environment";
import type { ProjectRow, TaskGroup } from "../../ipc/bindings";
import { addDays, daysFrom } from "../../lib/days";
import { useStore } from "../../lib/store";
import { heightOfRows } from "../../week/DayRows";
import {
  iconOf,
  isBlankSearch,
  isNarrowed,
  type List,
  nests,
  queryOf,
  type Refinement,
  typeOf,
} from "../lists";
import { opened, refine, refinement, scrollRequest, select } from "../state";
import { s as taskStrings } from "../strings";
import { showRows } from "./cursor";
import { GroupHeader, PinnedGroup } from "./GroupHeader";
import { layOut, lineAt, lineOf } from "./layout";
import { Row } from "./Row";
import { emptyHints, emptyTitles } from "./strings";
import { useAgendaRows } from "./useAgendaRows";
import { offsetAround, useSlice } from "./useSlice";
import "./list.css";

const ROW_HEIGHT = 34;
const HEADER_HEIGHT = 44;

/** The groups to show even while they have no tasks, in order. `filled` have other rows. */
function standingGroups(
  list: List,
  project: ProjectRow | undefined,
  { day, filled, groups }: { day: string; filled: string[]; groups: TaskGroup[] },
): string[] {
  if (typeOf(list) !== "upcoming") return project ? ["", ...project.headings] : filled;
  // Days with tasks are named too, so that the others find their places between them.
  const last = filled.at(-1) ?? day;
  const between = groups.map(({ key }) => key).filter((key) => key < last);
  return [...new Set([...daysFrom(addDays(day, 1), 7), ...filled, ...between])].sort();
}

export function TaskList({
  list,
  project,
}: {
  list: List;
  project: ProjectRow | undefined;
}): ReactNode {
  const narrowing = useStore(refinement);
  if (isBlankSearch(list, narrowing)) return <Nothing list={list} narrowing={narrowing} />;
  return <VirtualList list={list} project={project} narrowing={narrowing} />;
}

function Nothing({ list, project, narrowing }: Props): ReactNode {
  const type = isNarrowed(narrowing) ? "filter" : typeOf(list);
  const hint =
    type === "project" && project?.archived ? taskStrings.archivedHint : emptyHints[type];
  return (
    <Empty icon={iconOf(list)} title={emptyTitles[type]} hint={hint}>
      {isNarrowed(narrowing) && list.kind !== "saved" && (
        <Button onClick={() => refine({})}>{taskStrings.clearFilters}</Button>
      )}
    </Empty>
  );
}

interface Props {
  list: List;
  project?: ProjectRow;
  narrowing: Refinement;
}

function VirtualList({ list, project, narrowing }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [offset, setOffset] = useState(0);
  const day = today();
  const { slice: loaded, request } = useSlice(queryOf(list, narrowing), offset);
  const { rows, request: agenda } = useAgendaRows(list, narrowing, day);
  // Events that came later would push the tasks down under the pointer.
  const [hasBeenDrawn, setHasBeenDrawn] = useState(false);
  const slice = hasBeenDrawn || !agenda.isLoading ? loaded : undefined;
  if (slice && !hasBeenDrawn) setHasBeenDrawn(true);
  const layout = useMemo(() => {
    const { groups = [], total = 0 } = slice ?? {};
    const standing = standingGroups(list, project, { day, filled: [...rows.keys()], groups });
    return layOut({ groups, total }, isNarrowed(narrowing) ? [] : standing);
  }, [slice, narrowing, list, day, project, rows]);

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
    estimateSize(line): number {
      const { section, index } = lineAt(layout, line) ?? {};
      if (index !== undefined) return ROW_HEIGHT;
      return HEADER_HEIGHT + heightOfRows(rows.get(section?.key ?? "") ?? []);
    },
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
  const isEmpty = slice.total === 0 && (!project || layout.lines === 0);
  const failure = agenda.isEnabled && agenda.error;
  if (isEmpty && rows.size === 0 && !failure)
    return <Nothing list={list} project={project} narrowing={narrowing} />;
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
      {pinned && <PinnedGroup list={list} group={pinned} rows={rows.get(pinned.key)} />}
      {failure && (
        <div className="column">
          <FailureNotice failure={failure} onRetry={agenda.refetch} />
        </div>
      )}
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
                <GroupHeader
                  list={list}
                  group={section}
                  rows={rows.get(section.key)}
                  project={project}
                />
              )}
              {section && task && (
                <Row task={task} list={list} group={section.key} nesting={nests(list, narrowing)} />
              )}
              {index !== undefined && !task && <div className="task task-unloaded" />}
            </li>
          );
        })}
      </ul>
      {isEmpty && typeOf(list) === "today" && <Nothing list={list} narrowing={narrowing} />}
    </div>
  );
}
