import {
  ChartColumn,
  FlaskConical,
  Inbox,
  ListChecks,
  MessagesSquare,
  SlidersHorizontal,
  TriangleAlert,
  Users,
  type LucideIcon,
} from 'lucide-react';
import type { ComponentType } from 'react';
import type { Me } from '../api/session';

export interface PageEntry {
  /** The page also gets one further segment, as the parameter `id`. */
  path: string;
  title: string;
  icon: LucideIcon;
  load: () => Promise<{ default: ComponentType }>;
  /** Absent: everyone who is signed in. */
  isFor?: (me: Me) => boolean;
}

/** The navigation and the routes. The first is the home page. */
const PAGES: PageEntry[] = [
  { path: '/approvals', title: 'Approvals', icon: Inbox, load: () => import('../approvals/page') },
  { path: '/tickets', title: 'Tickets', icon: MessagesSquare, load: () => import('../tickets/page') },
  { path: '/attention', title: 'Needs attention', icon: TriangleAlert, load: () => import('../attention/page') },
  { path: '/review', title: 'Review', icon: ListChecks, load: () => import('../review/page') },
  { path: '/overview', title: 'Overview', icon: ChartColumn, load: () => import('../overview/page') },
  {
    path: '/try',
    title: 'Try it',
    icon: FlaskConical,
    load: () => import('../try/page'),
    isFor: ({ sandbox, ability }) => sandbox && ability.can('write', 'Sandbox'),
  },
  {
    path: '/policy',
    title: 'Policy',
    icon: SlidersHorizontal,
    load: () => import('../policy/page'),
    isFor: ({ ability }) => ability.can('manage', 'all'),
  },
  {
    path: '/people',
    title: 'People and keys',
    icon: Users,
    load: () => import('../people/page'),
    isFor: ({ ability }) => ability.can('manage', 'Person'),
  },
];

export const pagesFor = (me: Me): PageEntry[] => PAGES.filter(({ isFor }) => isFor?.(me) ?? true);

/** Fetches a page's code while the session is still being read. A failure is shown when the page opens. */
export function loadEarly(address: string): void {
  const page = PAGES.find(({ path }) => address.startsWith(path)) ?? PAGES[0]!;
  page.load().catch(() => undefined);
}
