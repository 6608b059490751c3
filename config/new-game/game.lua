---@type Rules
local game = {
  name = "New game",
  summary = "Play a card each. The highest takes the trick.",
  seats = { 2, 4 },
  kit = 1,
}

function game.start(g)
  g:pile("deck", { cards = cards.standard(), seen_by = "nobody" }):shuffle()
  g:pile("trick", { seen_by = "all" })
  for _, seat in ipairs(g.seats) do
    seat:pile("hand", { seen_by = "owner" })
    g.deck:deal(seat.hand, 5)
  end
  g:ask(g.seats[1], "play")
end

---@param g Game
local function take_trick(g)
  local taker = highest(g.trick, function(card) return card.high end).owner
  taker.score = taker.score + 1
  g:log("{seat} takes the trick.", { seat = taker })
  g.trick:clear()
  if #taker.hand == 0 then return g:finish() end
  g:ask(taker, "play")
end

game.play = decision {
  public = true,
  prompt = "Play a card. The highest takes the trick.",
  choose = function(_, seat)
    return { card = seat.hand }
  end,
  resolve = function(g, answer)
    answer.card:move(g.trick)
    answer.card.owner = answer.seat
    g:log("{seat} plays {card}.", answer)
    if #g.trick == #g.seats then return take_trick(g) end
    g:ask(answer.seat:next(), "play")
  end,
}

return game
