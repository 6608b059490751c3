// Line drawings on a 24-unit grid.

const SPEAR = 'M4 20 16 8M14 6l7-3-3 7ZM10.5 10.5l3 3';
const BOW = 'M7 3c14-1 15 0 14 14ZM4 20 18 6M4 16v4h4';
const HORSE = 'M8 21c0-4 3-5 4-9l-5 2-3-3 6-6 1-3 2 2.5c6 1 7 8 6 16.5ZM11 8h.01';
const LANCE = 'M4 22 17 2M16 4l6 3-8.5 1M4.5 15l6 4M7 16.5l3-5';
const SWORD = 'M20 4v4L10 17l-3-3 9-10ZM5 12l7 7M8 16l-4 4';
const GUN = 'M22 6 9 13l-7 5 3 3 5-6 12-7ZM11 15c1 2 3 1 3-2M9 12 8 10';
const HAT = 'M2 19c6 3 14 3 20 0l-5-2-4-14-6 14ZM7 17c3 1 7 1 10 0M12 11v3M10.5 12.5h3';
const SHIELD = 'M12 3l8 3c0 7-2 12-8 15C6 18 4 13 4 6ZM12 3v18M5 11h14';
const CROWN = 'M3 7l5 5 4-8 4 8 5-5-2 13H5ZM5 16h14';
const WOLF = 'M4 3l5 4h6l5-4 1 10-6 5-3 4-3-4-6-5ZM8 12l2 1M16 12l-2 1M11 17h2';
const AXE = 'M4 21 16 5M10 6l4-3c1 4 4 6 8 6-1 4-3 6-7 7 0-4-1-7-5-10Z';
const WHEEL = 'a4 4 0 1 0 .01 0Z';

/** @type {Record<string, string>} By a unit's key. No two of a faction are alike. */
export const UNIT_PICTURES = {
  spearmen: SPEAR,
  archers: BOW,
  horsemen: HORSE,
  swordsmen: SWORD,
  fusiliers: GUN,
  knights: 'M6 21V11a6 6 0 0 1 12 0v10l-6-2ZM6 12h12M12 12v7M12 5c1-3 5-4 8-2',
  mage: HAT,
  dwarves: AXE,
  maddwarves:
'M12 3v19M12 7C9 7 7 5 6 3 2 7 2 11 6 15c1-2 3-4 6-4s5 2 6 4c4-4 4-8 0-12-1 2-3 4-6 4',
  rifledwarves: GUN,
  cannon: `M6 14C1 14 2 8 6 8l14-4 2 5-8 3M10 13${WHEEL}M6 19l-4 2`,
  gyrocopters: 'M3 4h18M12 4v5M9 9h5c4 0 6 3 6 5s-2 3-4 3h-4l-3-4H2V9M9 21h11M14 17v4',
  thanesdwarves: SHIELD,
  thane: CROWN,
  ballista: 'M2 12C7 5 17 5 22 12l-10 5ZM12 22V2M9 5l3-3 3 3',
  rangers: BOW,
  spearelves: SPEAR,
  warsinger: 'M9 18V5l11-2v13M9 9l11-2M9 18a3 3 0 1 1 0-.01M20 16a3 3 0 1 1 0-.01',
  cavalry: HORSE,
  shiningones: `M12 8${WHEEL}M12 2v3M12 19v3M2 12h3M19 12h3M5 5l2 2M17 17l2 2M5 19l2-2M17 7l2-2`,
  crows: 'M2 9c3-3 6-2 7 2 1-4 4-5 7-2M9 18c3-3 5-2 6 1 1-3 4-4 7-1M15 4q2-2 3 1 1-3 4-1',
  dryads: 'M5 18C3 8 10 4 20 4c1 11-5 17-15 14ZM3 21 15 9M9 15v-4M11 13h4',
  woodelves: BOW,
  eagleriders: 'M12 10 2 4c0 7 3 11 8 11l-2 6h8l-2-6c5 0 8-4 8-11ZM12 10V5l3 1',
  giantsnake: 'M3 20h13c5 0 5-7 0-7H9C4 13 4 6 9 6h3M12 6c0-4 7-3 7 0s-7 4-7 0ZM19 6l3-1M19 6l3 2',
  poisonbloom: 'M6 3l3 3 3-4 3 4 3-3c1 7-1 10-6 10S5 10 6 3ZM12 13v9M12 21c0-3 3-5 7-5-1 4-4 5-7 5',
  elderdryad: 'M8 15C1 15 2 7 7 7c1-6 9-6 10 0 5 0 6 8-1 8M10 11v7l-3 4h10l-3-4v-7',
  fighters: AXE,
  goblins: 'M7 10C7 3 17 3 17 10l6-2-5 7c-1 8-11 8-12 0L1 8ZM9 12l1 1M15 12l-1 1M10 17h4',
  goblinarchers: BOW,
  wolfriders: WOLF,
  troll: 'M3 19l8-11c4-8 14 1 6 6L5 21ZM12 6l-1-3M18 5l2-2M19 11l3 1M14 9h.01',
  captains: SHIELD,
  general:
'M6 20v-7a6 6 0 0 1 12 0v7l-4-2v-4h-4v4ZM6 12Q0 10 3 3q0 5 5 5M18 12q6-2 3-9 0 5-5 5',
  zombies: 'M3 21h18M9 21v-5l-4-5M9 12 7 5M12 11V3M15 12l2-7M15 21v-5l4-5M9 12h6',
  ghosts: 'M5 21V10a7 7 0 0 1 14 0v11l-3.5-3-3.5 3-3.5-3ZM9.5 10v2M14.5 10v2',
  bats: 'M10 6l2 2 2-2 1 4 7-4v10c-2-2-4-2-5 1-2-2-4-1-5 2-1-3-3-4-5-2-1-3-3-3-5-1V6l7 4Z',
  hellhound: WOLF,
  skeletons:
'M8 21v-4C1 14 4 3 12 3s11 11 4 14v4ZM12 18v3M9 10a1 1 0 1 0 .01 0M15 10a1 1 0 1 0 .01 0',
  catapult: 'M2 18h20M6 18v3M18 18v3M18 18 7 7M11 18l4-10 4 10M2 6c1 4 5 4 6 0ZM5 2.5h.01',
  necromancer: 'M15 22 19 3M19 3C12 1 5 3 2 10c5-3 11-4 16-2M13 15l6 1',
  warriors: LANCE,
  slavers: 'M10 14l4-4M11 6l1-1a5 5 0 0 1 7 7l-1 1M13 18l-1 1a5 5 0 0 1-7-7l1-1',
  thunderhooves: 'M4 21h5C5 12 8 7 12 7s7 5 3 14h5c3-10 0-18-8-18S1 11 4 21Z',
  warwagon: 'M3 13c0-12 18-12 18 0ZM9 4v9M15 4v9M7 15a3 3 0 1 0 .01 0M17 15a3 3 0 1 0 .01 0',
  huntingparty: 'M2 9c6 5 12 3 14-5l6 5C18 20 6 20 2 9ZM8 12l-1 4M13 10l3 5',
  warstallion: HORSE,
};

/** @type {Record<string, string>} Abilities, stats and a unit's condition. */
export const MARK_PICTURES = {
  steadfast: 'M12 3v18M7 7h10M3 13c1 10 17 10 18 0',
  pinning: 'M8 3h8l-1 7 4 5H5l4-5ZM12 15v7',
  overrun: 'M4 5l7 7-7 7M13 5l7 7-7 7',
  piercing: 'M2 12h19M15 6l6 6-6 6M8 3v18',
  charging: 'M14 2 5 14h7l-2 8 9-12h-7Z',
  explosive: 'M12 2v20M2 12h20M5 5l14 14M19 5 5 19',
  cowardly: 'M12 3c9 11 7 18 0 18S3 14 12 3Z',
  leadership: 'M5 22V3h15l-4 5 4 5H5',
  range: 'M12 5a7 7 0 1 0 .01 0ZM12 1v7M12 16v7M1 12h7M16 12h7',
  attack: SWORD,
  defence: 'M12 3l8 3c0 7-2 12-8 15C6 18 4 13 4 6Z',
  move: 'M7 3h7v9l7 4v4H6ZM6 16h5',
  unloaded: 'M20 4v6h-6M19.5 9A8 8 0 1 0 20 14',
};
