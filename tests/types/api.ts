// What a program that uses the API must be able to write. Each game's tests/types.ts has more.

import type { components, operations } from 'openapi';

type Schemas = components['schemas'];
type ActReply = operations['act']['responses'][200]['content']['application/json'];
type Refusal = operations['act']['responses'][409]['content']['application/problem+json'];

export const newGame: Schemas['NewGame'] = {
  ruleset: 'sample',
  seats: [{ kind: 'me' }, { kind: 'open' }],
  options: { maxRounds: 3 },
  clock: { perTurnSeconds: 60 },
};

export const action: operations['act']['requestBody']['content']['application/json'] = {
  action: 'pass',
  player: 'north',
};

export const versionIfAny = (reply: ActReply): number | undefined => reply.version;
export const version = (reply: ActReply): number => (reply.preview ? 0 : reply.version);

export function actionsLeft(game: Schemas['Game']): number | undefined {
  if (game.ruleset === 'sample') return game.state?.actionsLeft;
}

export const mustWait = (refusal: Refusal) => refusal.code === 'notYourTurn';
// @ts-expect-error That code has another status.
export const isLost = (refusal: Refusal) => refusal.code === 'notFound';

export function said(event: Schemas['GameStreamEvent']): string | undefined {
  if (event.event === 'chat') return event.data.text;
}
