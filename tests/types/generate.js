// Writes the client's types from the API's description, as any user of the API would get them.
//
//     node tests/types/generate.js DESCRIPTION FOLDER
//
// tests/tsconfig.json lays FOLDER over the sources, as api/types.js, kit/types.js for the games in
// Lua, and each other game's web/types.js.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import openapiTS, { astToString } from 'openapi-typescript';

const [file, folder] = process.argv.slice(2);
const description = JSON.parse(readFileSync(file, 'utf8'));

// The types of game-module.js that depend on the game.
const OF_A_MODULE = ['GameModule', 'Context', 'Board', 'View', 'Services', 'PreviewReply'];
const TYPES = `export interface Types {
  Game: Game; Entry: Entry; Action: Action; Options: Game['options']; Setup: Setup;
  Preview: Preview; Reference: Reference;
}`;

// `Event` would hide the browser's.
const declare = (name, type) => `export type ${name === 'Event' ? 'GameEvent' : name} = ${type};`;
const schema = (name) => `components['schemas']['${name}']`;

function ofOwnSchema(own, name) {
  if (own === 'Preview') return `WithEvents<${schema(name)}>`;
  const hasKinds = own === 'LoggedAction' || 'oneOf' in description.components.schemas[name];
  return hasKinds ? `Kinds<${schema(name)}>` : schema(name);
}

const ofShell = () => `
import type { components } from '../openapi.js';
${Object.keys(description.components.schemas).map((it) => declare(it, schema(it))).join('\n')}
type Reference = RulesetInFull | Setup;
${TYPES}`;

const ofGame = (names, top) => `
import type { components } from '${top}/openapi.js';
import type * as Api from 'turnkeep/api/types.js';
import type * as Shell from 'turnkeep/game-module.js';

// Any kind may be asked for a field of another, and gives undefined.
type Keys<T> = T extends unknown ? keyof T : never;
type Kinds<T, All = T> =
  T extends unknown ? T & { [Key in Exclude<Keys<All>, keyof T>]?: never } : never;
type WithEvents<T> = { [Key in keyof T]: Key extends 'events' ? GameEvent[] : T[Key] };

${Object.entries(names).map(([own, name]) => declare(own, ofOwnSchema(own, name))).join('\n')}
export type Game =
  WithEvents<Omit<Api.Game, 'options' | 'state'>> & { options: Required<Options>; state: State };
export type Entry = WithEvents<Omit<Api.Entry, 'action'>> & { action: LoggedAction | null };
export type EventOf<Type> = GameEvent & { type: Type };
export type ActionOf<Kind> = Action & { action: Kind };
export type ForEachEvent<Others extends unknown[], Result> =
  { [Type in GameEvent['type']]?: (event: EventOf<Type>, ...others: Others) => Result };
${TYPES}
${OF_A_MODULE.map((it) => names[it] ? '' : declare(it, `Shell.${it}<Types>`)).join('\n')}`;

function write(name, text) {
  mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
  writeFileSync(path.join(folder, name), text);
}

rmSync(folder, { recursive: true, force: true });
write('api/types.d.ts', ofShell());
for (const [id, names] of Object.entries(description['x-games'])) {
  write(`${id}/web/types.d.ts`, ofGame(names, '../..'));
}
write('kit/types.d.ts', ofGame(description['x-kit'], '..'));
write('openapi.d.ts', astToString(await openapiTS(description)));
