// Checking the id of a game in Lua gives its state a type.

import type { components } from 'openapi';

export function prompts(game: components['schemas']['Game']): (string | null)[] | undefined {
  if (game.ruleset === 'hearts') return game.state?.offers.map((offer) => offer.prompt);
}
