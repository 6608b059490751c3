import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkScreen, screenshot, useSite } from './support.js';
import { button, checkAroundBoard, link, see, seeStatus, startDuel } from './tables.js';

const HOUR = 60 * 60;
const site = useSite({ fakeClock: true });

test('the form offers to stop a clock at night, unless it is a fast one', async () => {
  const me = await site.server.guest();
  const page = await site.open('/', { as: me, device: 'phone' });
  await link(page, 'New table').click();
  await page.getByRole('radio', { name: 'Per turn' }).check();
  const box = page.getByLabel('Stop the clocks at night');
  await box.check();
  await page.getByLabel('Time for a turn').selectOption('30 minutes');
  await box.waitFor({ state: 'detached' });
  await page.getByLabel('Time for a turn').selectOption('12 hours');
  await checkScreen(page, 'new-table-night');
  await button(page, 'Create the table').click();
  await see(page, '12 hours a turn, stopped at night');
  assert.equal((await me.all('/me/games'))[0].clock.stopsAtNight, true);
});

test('a page that stays open shows the clock standing still, night after night', async () => {
  const clock = { perTurnSeconds: 36.5 * HOUR, stopsAtNight: true };
  const { path, mover } = await startDuel(site.server, { clock });
  const page = await site.open(null, { as: mover, device: 'phone' });
  await page.clock.install();
  // The two clocks jump one after the other. The date of a reply that crossed a jump would set the
  // page's by those hours, so it keeps to the one that it was loaded with.
  await page.addInitScript(() => {
    const { get } = Headers.prototype;
    Headers.prototype.get = function getAllButDate(name) {
      return name === 'Date' ? null : get.call(this, name);
    };
  });
  await page.goto(path);
  const wait = async (hours) => {
    await site.server.advance(hours * HOUR);
    await page.clock.fastForward(hours * HOUR * 1000);
  };
  await seeStatus(page, '1d 12h left');
  await wait(12);
  await seeStatus(page, '1d 1h left · night');
  await wait(10);
  await seeStatus(page, /^Your turn\s*23h (2\d|30)m left/);
  await wait(15);
  await seeStatus(page, '10h 30m left · night');

  // The checks of a screen need a page whose timers run.
  const fresh = await site.open('/', { as: mover, device: 'phone' });
  await see(fresh, '10h 30m left · night');
  await screenshot(fresh, 'night-list');
  await fresh.goto(path);
  await seeStatus(fresh, 'night');
  await screenshot(fresh, 'night');
  await button(fresh, 'Table menu').click();
  await see(fresh.getByRole('dialog'), '9 Jan 2030, 18:30');
  await checkAroundBoard(fresh, 'night-menu');
});
