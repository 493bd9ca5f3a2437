import { chromium } from 'playwright-core';

const PATHS = ['approvals', 'tickets', 'attention', 'review', 'overview', 'try', 'policy', 'people'];
const isDrawn = () => document.querySelector('main h1') && !document.querySelector('[aria-label=Loading]');

/** Each page is opened in a new profile, so with nothing cached, and is done when no part of it is still loading. */
export async function timePages(caller, time) {
  const executablePath = process.env.CHROMIUM_PATH ?? '/usr/bin/chromium';
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu'] });
  const [name, value] = caller.cookie.split('=');
  async function blankPage() {
    await Promise.all(browser.contexts().map((context) => context.close()));
    const page = await browser.newPage({ viewport: { width: 1360, height: 820 } });
    await page.context().addCookies([{ name, value, url: caller.url }]);
    return page;
  }
  const { ticket } = (await caller.call('console.readQueue')).items[0];
  for (const path of [...PATHS, `tickets/${ticket.id}`]) {
    await time(`page /${path.replace(ticket.id, ':id')}`, blankPage, async (page) => {
      await page.goto(`${caller.url}/${path}`, { waitUntil: 'commit' });
      await page.waitForFunction(isDrawn);
      if (await page.getByText('This could not be loaded').count()) throw new Error(`/${path} failed`);
    });
  }
  await browser.close();
}
