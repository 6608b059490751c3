// Small pictures of maps. Each is made once, when it scrolls into sight.

import { get } from '../api/client.js';
import { drawBoard, framed } from '../board/drawing.js';
import { fill, h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { keep } from '../ui/patch.js';
import { Draft, unpackVersion, versionOf } from './draft.js';
/** @import { ElementSpec, MapSummary } from '../api/types.js' */
/** @import { Version } from './draft.js' */
/** @import { MappedRuleset } from './own-maps.js' */
/** @import { UnsavedMap } from './unsaved.js' */

/**
 * @param {Version} version
 * @param {ElementSpec[]} specs
 */
function picture(version, specs) {
  const draft = new Draft(version);
  const { geometry } = version;
  const options = { places: draft.places(), elementsOn: draft.elementsOn.bind(draft) };
  return framed(geometry, 'The map', drawBoard(geometry, specs, options));
}

export class Thumbnails {
  /** @type {Map<string, HTMLElement>} */
  #boxes = new Map();
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
  }

  /**
   * @param {MapSummary} map
   * @param {MappedRuleset | undefined} ruleset
   */
  ofSaved({ id }, ruleset) {
    const specs = ruleset?.maps.elements ?? [];
    const load = async () => versionOf(await get(`/maps/${id}`, this.#signal), specs);
    return this.#box(id, specs, load);
  }

  /**
   * @param {UnsavedMap} map
   * @param {MappedRuleset} ruleset
   */
  ofUnsaved({ stamp, version }, ruleset) {
    return this.#box(stamp, ruleset.maps.elements, async () => unpackVersion(version));
  }

  /**
   * @param {string} key
   * @param {ElementSpec[]} specs
   * @param {() => Promise<Version>} load
   */
  #box(key, specs, load) {
    const known = this.#boxes.get(key);
    if (known) return known;
    const box = keep(h('div', { class: 'map-thumbnail', 'aria-hidden': true }));
    const observer = new IntersectionObserver(async (entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      const version = await load().catch(() => null);
      box.classList.toggle('typed', !!version?.typed);
      fill(box, version ? picture(version, specs) : icon('map'));
    });
    observer.observe(box);
    this.#signal.addEventListener('abort', () => observer.disconnect());
    this.#boxes.set(key, box);
    return box;
  }
}
