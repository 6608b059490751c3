// Staying logged in, in an app on an iPhone's home screen.
//
// Since iOS 17.2, which is older than any that we run on, Safari copies its cookies to the new app.
// Another browser may not. A link in the manifest's start_url cannot help there, as WebKit reads
// the manifest once, when the page loads. So the player carries a link across by hand.

import { linkField } from '../account/another-device.js';
import { send } from '../api/client.js';
import { fill, h } from '../ui/dom.js';
import { workButton } from '../ui/forms.js';
import { keep } from '../ui/patch.js';

/** What to show below the instructions for adding the page. It asks the server only on a press. */
export function prepareHomeScreen() {
  const place = h('div');
  const show = async () => fill(place, linkField(await send('POST', '/me/links')), again);
  const again = workButton('Make a new link', show, { class: 'button quiet' });
  fill(place, workButton('Make a log-in link', show));
  const text =
    'From Safari, you will still be logged in there. If the app asks who you are, copy a link ' +
    'from here. In the app, choose "Log in" and then "Use a link from there".';
  return keep(h('div', { class: 'stack' }, h('p', { class: 'soft' }, text), place));
}
