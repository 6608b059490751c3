import { connection } from '../api/connection.js';
import { toast } from '../ui/feedback.js';
import { offlineNotice, siteBar } from './frame.js';
import { main, showScreen, startRouter } from './router.js';
import { loadSession, session, setUser } from './session.js';

document.body.prepend(siteBar(), offlineNotice(), main);
startRouter(loadSession());

connection.addEventListener('logout', () => {
  if (!session.user) return;
  setUser(null);
  toast('You have been logged out.');
  showScreen();
});

// Leaving a screen cancels its requests, which is no fault.
addEventListener('unhandledrejection', (event) => {
  if (event.reason?.name === 'AbortError') event.preventDefault();
});

// Only a secure origin has service workers, and everything works without one.
navigator.serviceWorker?.register('/sw.js').catch(() => {});
