import { Burger, Drawer } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { Compass } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, Redirect, Route, Switch, useLocation } from 'wouter';
import { useLiveQueue } from '../api/live';
import { usePages, useRead } from '../api/queries';
import { useMe } from '../api/session';
import { formatCount } from '../parts/format';
import { useKeys } from '../parts/keys';
import { Empty, Notice, Placeholder } from '../parts/states';
import { Tag } from '../parts/tags';
import { Account } from './account';
import { Banners } from './banners';
import { Brand } from './brand';
import { CrashGuard } from './crash-guard';
import styles from './frame.module.css';
import { pagesFor, type PageEntry } from './pages';
import { Shortcuts } from './shortcuts';

/** What waits on each page, by its path. */
function useWaiting(): Record<string, number | undefined> {
  const queue = usePages('readQueue').data;
  const attention = useRead('readAttention', {}, { refetchInterval: 30_000 }).data;
  return { '/approvals': queue?.pages[0]?.total, '/attention': attention && Object.values(attention).flat().length };
}

function Navigation({ onLeave, onShortcuts }: { onLeave?: () => void; onShortcuts: () => void }): ReactNode {
  const me = useMe();
  const [location] = useLocation();
  const waiting = useWaiting();
  return (
    <nav className={styles.navigation} aria-label="Pages">
      {pagesFor(me).map(({ path, title, icon: Icon }) => (
        <Link key={path} href={path} aria-current={location.startsWith(path) && 'page'} onClick={onLeave}>
          <Icon size={16} />
          {title}
          {Boolean(waiting[path]) && <span className={styles.count}>{formatCount(waiting[path]!)}</span>}
        </Link>
      ))}
      <div className={styles.foot}>
        {me.sandbox && <Tag tone="warning">Sandbox store</Tag>}
        <Account onShortcuts={onShortcuts} />
      </div>
    </nav>
  );
}

/** Not React's `lazy`, which holds a page back for 300 ms once a placeholder has shown. */
function LazyPage({ path, load }: PageEntry): ReactNode {
  const { data: Page } = useQuery({
    queryKey: ['page', path],
    queryFn: async () => (await load()).default,
    staleTime: Infinity,
    retry: false,
    throwOnError: true,
  });
  return Page ? <Page /> : <Placeholder />;
}

export function Frame(): ReactNode {
  const pages = pagesFor(useMe());
  const connected = useLiveQueue();
  const [location, navigate] = useLocation();
  const [menuOpen, menu] = useDisclosure();
  const [shortcutsOpen, shortcuts] = useDisclosure();
  useKeys({
    '?': shortcuts.open,
    ...Object.fromEntries(pages.map(({ path }, index) => [index + 1, () => navigate(path)])),
  });

  return (
    <div className={styles.frame}>
      <header className={styles.side}>
        <div className={styles.top}>
          <Burger size="sm" data-only="narrow" aria-label="Pages" onClick={menu.open} />
          <Brand />
        </div>
        <div className={styles.pages} data-only="wide">
          <Navigation onShortcuts={shortcuts.open} />
        </div>
      </header>
      <Drawer
        opened={menuOpen}
        onClose={menu.close}
        size={264}
        title={<Brand />}
        lockScroll={false}
        closeButtonProps={{ 'aria-label': 'Close' }}
        classNames={{ body: styles.drawer }}
      >
        <Navigation onLeave={menu.close} onShortcuts={shortcuts.open} />
      </Drawer>
      <main className={styles.main}>
        {!connected && (
          <Notice tone="warning">The connection is lost, so this may be out of date. Trying again…</Notice>
        )}
        <Banners />
        <CrashGuard key={location.split('/')[1]}>
          <Switch>
            <Route path="/">
              <Redirect to={pages[0]!.path} replace />
            </Route>
            {pages.map((page) => (
              <Route key={page.path} path={`${page.path}/:id?`}>
                <LazyPage {...page} />
              </Route>
            ))}
            <Route>
              <Empty icon={Compass} title="No such page">
                The address is wrong, or the page is not open to your role.
              </Empty>
            </Route>
          </Switch>
        </CrashGuard>
      </main>
      <Shortcuts opened={shortcutsOpen} onClose={shortcuts.close} />
    </div>
  );
}
