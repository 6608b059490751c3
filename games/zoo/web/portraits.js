// A picture for each animal, put together from a few bodies and features, 40 units across.

import { svg } from 'turnkeep/ui/dom.js';
/** @import { Child } from 'turnkeep/ui/dom.js' */

const INK = '#2b2018';
const IVORY = '#fff6e0';

// The body, the coat, a second colour, and then features.
/** @type {Record<string, string>} */
const LOOKS = {
  ferret: 'beast #e9d7b5 #7a5636 round mask',
  meerkat: 'beast #cfa96c #6d4c2a side patches narrow',
  fennecFox: 'beast #efcf94 #fff3dc huge whiskers',
  pineMarten: 'beast #6b4226 #f3d68c pointed narrow',
  seaOtter: 'beast #7d5a3c #ead9bd side whiskers',
  redPanda: 'beast #c9561f #fff3dc pointed brows',
  serval: 'beast #e3b356 #fff3dc huge spots',
  honeyBadger: 'beast #55504c #e8e4da side cap',
  lynx: 'beast #c69c68 #f8eedb pointed tufts whiskers',
  snowLeopard: 'beast #dcdcd6 #fff round spots whiskers',
  paintedDog: 'beast #c98d3c #4a382a big blaze',
  greyWolf: 'beast #8c9096 #eeeeea pointed brows',
  cheetah: 'beast #ecbd5a #fff3dc round spots',
  lion: 'beast #e6b25a #fbe9c2 mane round whiskers',
  amurTiger: 'beast #ea8626 #fff6e6 round stripes whiskers',
  polarBear: 'beast #f7f5ec #dfdccd round',
  rabbit: 'beast #d9cfc2 #fff long whiskers',
  guineaPig: 'beast #cf8a43 #fff6e6 side blaze whiskers',
  pygmyGoat: 'beast #eee6d6 #c9b99c horns floppy narrow',
  alpaca: 'beast #e4c79a #fff6e6 pointed wool narrow',
  porcupine: 'beast #6d5a48 #c9b394 quills side',
  capybara: 'beast #a87844 #7d552c round',
  wombat: 'beast #8f8072 #b3a697 pointed',
  ibex: 'beast #a98a62 #e3d3b5 bigHorns floppy narrow',
  tapir: 'beast #625e66 #c9c6cc round narrow cap',
  kangaroo: 'beast #bd7f4c #f1dcc0 long narrow',
  okapi: 'beast #d9cbb8 #5c3324 knobs floppy narrow',
  zebra: 'beast #f6f3ea #6a635e pointed stripes narrow',
  hippo: 'beast #94889c #c9a9b4 round jaw',
  giraffe: 'beast #edc163 #c98c3a knobs floppy spots narrow',
  blackRhino: 'beast #83878a #a5a9ab pointed jaw noseHorn',
  elephant: 'beast #9ba0a6 #b9bec3 flaps trunk tusks narrow',
  mouseLemur: 'ape #ad8f6c #eadbc0 wide big',
  marmoset: 'ape #6f665c #d9c9b3 ruff',
  tarsier: 'ape #b08a58 #cfae7e wide',
  slowLoris: 'ape #c9b08a #8a6440 wide',
  capuchin: 'ape #4a3a2e #f3dfc0',
  squirrelMonkey: 'ape #a99a4e #fff6e6 snout',
  ayeAye: 'ape #3f3936 #cfc3b2 wide big',
  ringTailedLemur: 'ape #96989a #fff wide snout ruff',
  snowMonkey: 'ape #c7bba8 #e5867c',
  gibbon: 'ape #e2c88e #8a7460',
  colobus: 'ape #33302f #a9a6a2 ruff',
  gelada: 'ape #8a5f34 #a98a78 mane',
  mandrill: 'ape #6a5c3a #6fa3d6 redNose',
  chimpanzee: 'ape #3f342c #dcb48a big',
  orangutan: 'ape #c2601e #94796b mane',
  gorilla: 'ape #38383c #85858c dome',
  gardenTortoise: 'turtle #b08c44 #b5b06a',
  gecko: 'lizard #62bd4a #f08a3c',
  chameleon: 'lizard #2fae94 #f2d544 spines',
  hornedLizard: 'lizard #cfa468 #8a5a2e spines',
  tuatara: 'lizard #84905a #e8e2b4 spines',
  pondTurtle: 'turtle #4f6b3a #96b45e',
  greenIguana: 'lizard #4e9c3c #bfe07a spines',
  rattlesnake: 'snake #c2a26c #6d4c2a',
  gilaMonster: 'lizard #4a403c #f08a5c',
  kingCobra: 'snake #77703a #e8d98a hood',
  python: 'snake #e0b64e #8a5a2e',
  giantTortoise: 'turtle #6d6454 #9b9582',
  seaTurtle: 'turtle #3f8a7c #9ccfb4',
  anaconda: 'snake #56763a #26351c',
  komodoDragon: 'lizard #84796a #5c5346',
  nileCrocodile: 'crocodile #5c8046 #c9d48e',
  silkieHen: 'bird #fbf6ea #d8452e crest',
  runnerDuck: 'wader #f1ead8 #ee9a2a',
  kingfisher: 'bird #1f94cf #ee8433 spear bib',
  barnOwl: 'owl #d9ab66 #fff8ea',
  kiwi: 'bird #8a6644 #dcc394 spear',
  toucan: 'bird #34323a #f7a11e bill bib',
  puffin: 'bird #3a3a44 #ee5f2a hook bib',
  macaw: 'bird #db3328 #f3e3b4 hook blueWing',
  kakapo: 'bird #86ad3c #e3d9b0 hook',
  flamingo: 'wader #f596a8 #4a3a3c',
  hornbill: 'bird #3c3838 #f2cf4a bill crest',
  kingPenguin: 'bird #46505e #f7b32a bib',
  goldenEagle: 'bird #7a5228 #f2c23c hook',
  whoopingCrane: 'wader #fbfaf4 #c9382c',
  ostrich: 'wader #57504e #e8b49c',
  condor: 'bird #403c40 #d98a7a hook crest',
};

/** @typedef {{coat: string, trim: string, has: (feature: string) => boolean}} Look */

/** @type {(d: string, fill: string) => SVGElement} */
const shape = (d, fill) => svg('path', { d, fill });
/** @type {(d: string, stroke: string, width?: number) => SVGElement} */
const line = (d, stroke, width = 1.2) =>
  svg('path', { d, stroke, fill: 'none', 'stroke-width': width });
/** @type {(cx: number, cy: number, rx: number, ry: number, fill: string) => SVGElement} */
const oval = (cx, cy, rx, ry, fill) => svg('ellipse', { cx, cy, rx, ry, fill });
/** @type {(cx: number, cy: number, r: number, fill?: string) => SVGElement} */
const dot = (cx, cy, r, fill = INK) => svg('circle', { cx, cy, r, fill, stroke: 'none' });
/** @type {(x: number, y: number) => SVGElement[]} */
const eye = (x, y) => [dot(x, y, 1.8), dot(x + 0.5, y - 0.6, 0.6, '#fff')];
/** @type {(draw: () => Child) => SVGElement[]} Left and right. */
const both = (draw) => [svg('g', null, draw()), svg('g', { transform: 'scale(-1 1)' }, draw())];

/** @param {Look} look */
function behindHead({ coat, trim, has }) {
  return [
    has('mane') && shape('M-.5-18 7-16l7 2 1 7 4 6-2 6-1 7-7 2-4 4H-.5Z', '#96501c'),
    has('quills') && line('M0-8v-10M3-8l5-9M6-6l9-8M8-3l10-4M9 2h10', IVORY, 2),
    has('horns') && line('M3-8q1-8 6-8', '#8a7a60', 3),
    has('bigHorns') && line('M3-8c2-13 15-9 13 0', '#6d5a40', 4),
    has('knobs') && [line('M3-8l1-7', coat, 2.5), dot(4, -16, 2, '#5c3a1e')],
    has('round') && [oval(9, -9, 4.5, 4.5, coat), dot(9, -9, 2, trim)],
    has('side') && oval(11, -3, 3.5, 3.5, coat),
    has('big') && [oval(12, -7, 6, 6.5, coat), dot(12.5, -7, 3.4, trim)],
    has('pointed') && shape('M2-9l9-7 1 13Z', coat),
    has('tufts') && line('M11-15l1-4', INK, 1.8),
    has('huge') && [shape('M2-8q5-9 15-10 1 10-6 16Z', coat), shape('M6-7l8-7-3 10Z', trim)],
    has('long') && [oval(5.5, -11, 3.4, 8, coat), oval(5.5, -12, 1.3, 5, '#eab0a8')],
    has('floppy') && shape('M7-7q7-3 10 1-4 4-10 3Z', coat),
    has('flaps') && shape('M6-8c15-8 16 15 4 18Z', trim),
    has('ruff') && shape('M8-7l10-4-2 6 3 3-4 2 2 5-9 2Z', IVORY),
  ];
}

/** @param {Look} look */
function beast(look) {
  const { coat, trim, has } = look;
  return [
    both(() => behindHead(look)),
    oval(0, 2, has('narrow') ? 9.5 : 12.5, has('narrow') ? 13 : 12, coat),
    has('cap') && shape('M-11-3c3-10 19-10 22 0q-11-3-22 0Z', trim),
    has('blaze') && shape('M-1.5-10h3L4 8h-8Z', trim),
    has('wool') && [dot(0, -10, 4.5, trim), both(() => dot(4.5, -8, 3.4, trim))],
    has('mask') && oval(0, 0, 10.5, 3.6, trim),
    both(() => [
      has('patches') && dot(4.8, 0, 3.2, trim),
      has('brows') && dot(5, -4.2, 1.9, trim),
      has('stripes') && line('M0-7.5h4M0-4.5h2.5M9.5 3l-3 1M9-3l-2 .5', INK, 1.5),
      has('spots') && [[2, -7], [6, -5], [0, -4], [8, 4]].map(([x, y]) => dot(x, y, 1, '#5c3a1e')),
      eye(4.8, 0),
      has('tusks') && line('M5 8q1 6 4 7', IVORY, 2.4),
    ]),
    has('trunk')
      ? [line('M0 6v8q0 4 4 3', INK, 6), line('M0 3v11q0 4 4 3', coat, 4.6)]
      : oval(0, has('jaw') ? 9.5 : 8.5, has('jaw') ? 12 : 6, has('jaw') ? 7 : 5, trim),
    has('jaw') && both(() => dot(5, 8, 1.2)),
    has('noseHorn') && shape('M-3 9Q-2 0 0-4q2 4 3 13Z', IVORY),
    !has('jaw') && !has('trunk')
    && [shape('M-2.2 5.5h4.4L0 8Z', INK), line('M-3 10q3 1.5 3-2 0 3.5 3 2', INK, 0.8)],
    has('whiskers') && both(() => line('M6 8l9-1M6 10l8 2', INK, 0.6)),
  ];
}

/** @param {Look} look */
function ape(look) {
  const { coat, trim, has } = look;
  return [
    both(() => [behindHead(look), oval(12.5, 1, 3.4, 3.8, trim)]),
    has('dome') && oval(0, -6, 9, 11, coat),
    oval(0, 1, 13, 13.5, coat),
    shape('M0-4c4-6 13 0 8 7 3 13-19 13-16 0-5-7 4-13 8-7Z', trim),
    both(() => [has('wide') && oval(4.6, -0.5, 3.8, 3.8, '#f5b63c'), eye(4.5, -0.5)]),
    has('redNose') && line('M0 0v6', '#d8352c', 3.4),
    has('snout') ? dot(0, 7, 3) : [both(() => dot(1.2, 4.5, 0.7)), line('M-4 8q4 3 8 0', INK, 1)],
  ];
}

/** @param {Look} look */
function bird({ coat, trim, has }) {
  const beak = Object.entries({
    spear: 'M8-9l12 4-12-1Z',
    bill: 'M7-12q13-2 13 9-6-3-13-2Z',
    hook: 'M7-11q10 0 7 9-2-3-7-3Z',
  }).find(([feature]) => has(feature))?.[1];
  return [
    line('M-2 11v6h3M3 11v6h3', '#b9772a', 1.4),
    has('crest') && shape('M-2-12q0-7 3-4 3-4 4 1 4-1 2 4Z', trim),
    shape(beak ?? 'M8-10l7 3-7 2Z', trim),
    shape('M-4-8c0-9 14-8 13 1 3 14-3 20-12 19l-15 1Q-6 4-4-8Z', coat),
    has('bib') && shape('M8.5-4C11 6 5 12-1 11.5 5 6 0-4 8.5-4Z', IVORY),
    shape('M1-1C3 7-5 10-12 9Q-5 3 1-1Z', has('blueWing') ? '#2a6cc0' : 'rgb(0 0 0 / 20%)'),
    dot(4, -8.5, 2.6, '#fff'),
    eye(4, -8.5),
  ];
}

/** @param {Look} look */
function wader({ coat, trim }) {
  const neck = 'M3 3c9-3-3-10 2-16';
  return [
    line('M-4 8v11M0 8l3 5-3 6', '#a8664c', 1.3),
    shape('M8-16l8 4-8 .5Z', trim),
    line(neck, INK, 4.6),
    oval(6, -14, 3.8, 3.4, coat),
    shape('M-16 5Q-4-7 6 1 6 12-16 5Z', coat),
    line(neck, coat, 3.2),
    dot(7, -14.5, 1),
  ];
}

/** @param {Look} look */
function owl({ coat, trim }) {
  return [
    oval(0, 1, 13, 16, coat),
    shape('M0-8c7-8 18 6 0 15-18-9-7-23 0-15Z', trim),
    both(() => [eye(4.5, -3), line('M3 11l1 2M7 8l1 2', INK, 0.8)]),
    shape('M-1.5-1h3L0 4Z', '#d98a3c'),
  ];
}

/** @param {Look} look */
function lizard({ coat, trim, has }) {
  const limbs = 'M-6 4l-3 7h3M5 4l2 7h3M-8 2C-21 2-19-13-11-11';
  return [
    line(limbs, INK, 4.2),
    has('spines') && shape('M-8-2l1-6 3 3 2-5 3 4 3-4 1 6Z', trim),
    shape('M-10 2C-8-7 2-5 6-5c2-7 13-3 13 2-2 4-7 3-9 4C6 9-8 8-10 2Z', coat),
    line(limbs, coat, 2.8),
    [[-5, 0], [-1, 2], [3, -1]].map(([x, y]) => dot(x, y, 1.4, trim)),
    eye(12, -4.5),
  ];
}

/** @param {Look} look */
function crocodile({ coat, trim }) {
  return [
    shape('M-17 4 17 7q0 6-8 6h-20Z', trim),
    shape('M-4 3l2 5 2-5 2 5 2-5 2 5 2-5 2 5 2-5Z', '#fff'),
    shape('M-18 10V-2l3-5 2 3 3-4c4-7 10-2 10 3l12 1c6-4 9 7 4 8H-6Z', coat),
    dot(-5, -6, 3, '#f5d63c'),
    eye(-5, -6),
    dot(15, -1.5, 0.9),
  ];
}

/** @param {Look} look */
function snake({ coat, trim, has }) {
  const body = 'M16 8C10 18-16 16-13 8S9 8 4-7';
  return [
    line(body, INK, 7),
    has('hood') && oval(3, -5, 8, 8, coat),
    line(body, coat, 5.6),
    svg('g', { 'stroke-dasharray': '0 6' }, line(body, trim, 3)),
    line('M11-10h5l2-2m-2 2 2 2', '#d8352c', 1),
    oval(5, -11, 6.5, 4.6, coat),
    eye(6.5, -12),
  ];
}

/** @param {Look} look */
function turtle({ coat, trim }) {
  return [
    [-9, 4].map((x) => oval(x, 8, 3.2, 4.5, trim)),
    oval(13, 0, 5.5, 4.4, trim),
    shape('M-17 6c0-22 28-22 28 0Z', coat),
    line('M-7-4h8l3 5-3 5h-8l-3-5ZM-7-4l-2-4M1-4l2-4M4 1h6M-10 1h-6', 'rgb(0 0 0 / 35%)', 1),
    eye(14.5, -1),
  ];
}

/** @type {Record<string, (look: Look) => Child>} */
const BODIES = { beast, ape, bird, wader, owl, lizard, crocodile, snake, turtle };

/**
 * About 0,0. An animal with no look of its own gets a plain one.
 * @param {string} key
 */
export function portrait(key) {
  const look = Object.hasOwn(LOOKS, key) ? LOOKS[key] : 'beast #b08a58 #eadbc0 round';
  const [body, coat, trim, ...features] = look.split(' ');
  return svg('g', { class: 'zoo-portrait' },
    BODIES[body]({ coat, trim, has: (feature) => features.includes(feature) }));
}
