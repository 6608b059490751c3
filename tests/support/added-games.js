// A small game in Lua, for a host to add.

import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { turnkeep } from './commands.js';

/** Values of the option `goal` at which the game goes wrong. Random play tries none of them. */
export const GOALS = { twoFails: 17, allFail: 18, searchFails: 19, slow: 23 };

/** Seats add 1 or 2, times `step`, until the total reaches the goal. */
export const raceLua = (step) => `local game = {
  name = "Race", summary = "Count to the goal.", seats = 2, kit = 1,
  options = { { key = "goal", min = 3, max = 90, default = 12 } },
}
pieces.define { { key = "token" } }
function game.start(g)
  g:counter("total", 0)
  g:pile("deck", { cards = cards.suit("clubs"), seen_by = "nobody" }):shuffle()
  g:ask(g.seats[1], "add")
end
function game.evaluate(g)
  return assert(g.options.goal ~= ${GOALS.searchFails}, "No idea.") and 0
end
game.add = decision {
  choose = function() return { amount = { 1, 2 } } end,
  resolve = function(g, answer)
    local goal, is_two = g.options.goal, answer.amount == 2
    assert(goal ~= ${GOALS.allFail} and not (goal == ${GOALS.twoFails} and is_two), "Unlucky.")
    for _ = 1, goal == ${GOALS.slow} and 200000 or 0 do end
    print("adding", answer.amount)
    local order = ""
    for key in pairs { a = 1, b = 2, c = 3, d = 4, e = 5 } do order = order .. key end
    g.order, g.total = order, g.total + ${step} * answer.amount
    if g.total >= goal then return g:finish { winners = answer.seat } end
    g:ask(answer.seat:next(), "add")
  end,
}
return game
`;
export const UNLUCKY = /game\.lua:18: Unlucky\./;

/** A folder for one test. `save` writes files as an editor does, by renaming. */
export function raceFolder(test, id = 'race') {
  const top = mkdtempSync(path.join(tmpdir(), 'turnkeep-game-'));
  test.after(() => rmSync(top, { recursive: true }));
  const folder = {
    top,
    path: path.join(top, id),
    save(files) {
      for (const [name, text] of Object.entries(files)) {
        mkdirSync(path.dirname(path.join(folder.path, name)), { recursive: true });
        writeFileSync(path.join(top, 'saving'), text);
        renameSync(path.join(top, 'saving'), path.join(folder.path, name));
      }
    },
    /** Gives what `turnkeep game add` prints. With a `step`, the rules are changed first. */
    async addTo(db, step) {
      if (step) folder.save({ 'game.lua': raceLua(step), 'rules.md': `Steps of ${step}.` });
      const { status, stdout, stderr } = await turnkeep('game', 'add', folder.path, '--db', db);
      assert.equal(status, 0, stderr);
      return stdout;
    },
  };
  folder.save({ 'game.lua': raceLua(1), 'rules.md': 'Steps of 1.' });
  return folder;
}

/** A table with the player in both seats. */
export function race(player, fields = {}) {
  const seats = [{ kind: 'me' }, { kind: 'me' }];
  return player.post('/games', { ruleset: 'race', seats, ...fields });
}

export const add = (amount) => ({ action: 'add', amount });
export const totalOf = (game) => game.state.counters[0].value;
