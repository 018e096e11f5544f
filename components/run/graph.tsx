import { Graph, layout } from '@dagrejs/dagre';
import { type ReactNode, useMemo } from 'react';
import { useTranslations } from 'use-intl';
import { TaskStatus, TaskTitle, type TaskView } from '../board/task-title.tsx';
import { Empty } from '../ui/panel.tsx';

const NODE = { width: 208, height: 56 };
const MARGIN = 16;

interface Point {
  x: number;
  y: number;
}

function layOut(shape: [key: string, dependsOn: string[]][]) {
  const graph = new Graph().setGraph({
    rankdir: 'LR',
    nodesep: 10,
    ranksep: 56,
    edgesep: 8,
    marginx: MARGIN,
    marginy: MARGIN,
  });
  // By number, because the library keeps its nodes in a plain object, whose keys a task's could collide with.
  const ids = new Map(shape.map(([key], index) => [key, `n${index}`]));
  const edges = shape.flatMap(([key, dependsOn]) =>
    dependsOn.flatMap((on) => (ids.has(on) ? [[ids.get(on) ?? '', ids.get(key) ?? ''] as const] : [])),
  );
  for (const id of ids.values()) graph.setNode(id, { ...NODE });
  for (const [from, to] of edges) graph.setEdge(from, to, {});
  layout(graph);
  // The library leaves the edges out of a graph's size.
  let lowest = graph.graph().height ?? 0;
  const curves = edges.map(([from, to]) => {
    const [a, b]: [Point, Point] = [graph.node(from), graph.node(to)];
    const bends: Point[] = graph.edge(from, to).points.slice(1, -1);
    const between = bends.length > 1 ? bends : [];
    lowest = Math.max(lowest, ...between.map(({ y }) => y + MARGIN));
    const points = [{ x: a.x + NODE.width / 2, y: a.y }, ...between, { x: b.x - NODE.width / 2, y: b.y }];
    const steps = points.map(({ x, y }, index) => {
      const last = points[index - 1];
      return last ? `C${(last.x + x) / 2} ${last.y} ${(last.x + x) / 2} ${y} ${x} ${y}` : `M${x} ${y}`;
    });
    return `${steps.join('')}m-5 -4l5 4l-5 4`;
  });
  return {
    width: graph.graph().width,
    height: lowest,
    path: curves.join(''),
    at: (key: string): Point => graph.node(ids.get(key) ?? ''),
  };
}

export interface GraphNode {
  key: string;
  dependsOn: string[];
  title: ReactNode;
  status: ReactNode;
  /** In small print. */
  aside: string;
}

/** Each node to the right of those that it waits for. */
export function NodeGraph({ nodes, onOpen }: { nodes: GraphNode[]; onOpen?(key: string): void }) {
  const t = useTranslations('board');
  const shape = JSON.stringify(nodes.map(({ key, dependsOn }) => [key, dependsOn]));
  const { width, height, path, at } = useMemo(() => layOut(JSON.parse(shape)), [shape]);
  const Card = onOpen ? 'button' : 'div';
  return (
    // Where its nodes are no buttons, the keyboard must be able to scroll it.
    <div tabIndex={onOpen ? undefined : 0} className="max-h-128 overflow-auto rounded-lg border bg-sunken">
      <div className="relative" style={{ width, height }}>
        <svg aria-hidden="true" width={width} height={height}>
          <path d={path} fill="none" strokeWidth={1.25} className="stroke-quiet/70" />
        </svg>
        <ul>
          {nodes.map(({ key, dependsOn, title, status, aside }) => (
            <li
              key={key}
              className="absolute"
              style={{ ...NODE, left: at(key).x - NODE.width / 2, top: at(key).y - NODE.height / 2 }}
            >
              <Card
                {...(onOpen && { type: 'button', onClick: () => onOpen(key) })}
                className={`grid size-full grid-cols-1 content-center gap-0.5 rounded-md border bg-card px-2.5 text-left ${onOpen ? 'cursor-pointer hover:border-accent' : ''}`}
              >
                <span className="truncate font-medium">{title}</span>
                <span className="flex items-center justify-between gap-2 text-xs">
                  {status}
                  <code className="truncate text-quiet">{aside}</code>
                </span>
                {dependsOn.length > 0 && <span className="sr-only">{t('after', { tasks: dependsOn.join(', ') })}</span>}
              </Card>
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}

export function TaskGraph({ run, onOpen }: TaskView) {
  const t = useTranslations('board');
  if (run.tasks.length === 0) return <Empty>{t('noGraph')}</Empty>;
  const nodes = run.tasks.map((task) => ({
    ...{ key: task.key, dependsOn: task.dependsOn, aside: task.key },
    title: <TaskTitle task={task} />,
    status: <TaskStatus run={run} task={task} />,
  }));
  return <NodeGraph nodes={nodes} onOpen={onOpen} />;
}
