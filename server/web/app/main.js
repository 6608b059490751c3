import { connection } from '../api/connection.js';
import { offerOnHomeScreen } from '../push/offer.js';
import { followSubscription } from '../push/subscription.js';
import { toast } from '../ui/feedback.js';
import { guardTaps } from '../ui/taps.js';
import { loadPart } from './assets.js';
import { banNotice, offlineNotice, pausedChannelsNotice, siteBar } from './frame.js';
import { main, showScreen, startRouter } from './router.js';
import { ROUTES } from './routes.js';
import { isSameAccount, loadSession, session } from './session.js';
import { followTimeZone } from './time-zone.js';

// What the first screen does not need waits until its board has been drawn too.
const CHORES_AFTER_MS = 300;

if (!('tooOld' in document.documentElement.dataset)) {
  guardTaps();
  document.body.prepend(siteBar(), offlineNotice(), banNotice(), pausedChannelsNotice(), main);
  main.before(offerOnHomeScreen());
  const loaded = loadSession();
  const drawn = startRouter(ROUTES, loaded);
  // The router tells of a failure.
  loaded.then(async () => {
    if (session.dev) main.before((await loadPart('dev')).devPanel(session.dev.ruleset));
  }, () => {});
  Promise.all([loaded, drawn]).then(() => setTimeout(() => {
    followSubscription();
    followTimeZone();
  }, CHORES_AFTER_MS), () => {});
}

connection.addEventListener('logout', async () => {
  if (!session.user && isSameAccount()) return;
  const before = session.user?.id;
  // The refusal may have been of another account, whose name was tried in the log-in form.
  await loadSession();
  if (session.user?.id === before) return;
  if (!session.user && !session.ban) toast('You have been logged out.');
  showScreen();
});

// Leaving a screen cancels its requests, which is no fault.
addEventListener('unhandledrejection', (event) => {
  if (event.reason?.name === 'AbortError') event.preventDefault();
});

// Only a secure origin has service workers, and everything works without one.
navigator.serviceWorker?.register('/sw.js').catch(() => {});
// It asks when a notification is tapped, to find a window that shows that table.
navigator.serviceWorker?.addEventListener('message', ({ data, ports }) => {
  if (data === 'where') ports[0].postMessage(location.pathname);
});
