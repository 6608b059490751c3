-- The second trick or a later one, with the first seat to lead.
local function holding(hands, more)
  return function(g)
    for n, seat in ipairs(g.seats) do seat.hand:move_all(g.deck):add(hands[n]) end
    g.is_first_trick = false
    g:cancel()
    g:ask(g.seats[1], "play")
    if more then more(g) end
  end
end

local function trick(...)
  local moves = {}
  for seat, card in ipairs { ... } do moves[seat] = { seat, "play", card = card } end
  return moves
end

test {
  name = "the first pass goes left, and the 2 of clubs then leads",
  arrange = function(g)
    for n, seat in ipairs(g.seats) do seat.hand:clear():add(cards.suit(cards.suits[n])) end
  end,
  moves = {
    { 1, "pass", cards = { "2C", "3C" }, refused = "a list of 3" },
    { 1, "pass", cards = { "2C", "2C", "3C" }, refused = "too often" },
    { 3, "pass", cards = { "QS", "3S", "4S" } },
    { 1, "pass", cards = { "2C", "3C", "4C" } },
    { 4, "pass", cards = { "2D", "3D", "4D" } },
    { 2, "pass", cards = { "2H", "3H", "4H" } },
    { 2, "play", card = "3C", refused = "leads first" },
    { 2, "play", card = "2C" },
    { 3, "play", card = "2H", refused = "first trick" },
    { 3, "play", card = "AS" },
    { 4, "play", card = "QS", refused = "first trick" },
    { 4, "play", card = "AD" },
    { 1, "play", card = "2D", refused = "follow suit" },
    { 1, "play", card = "5C" },
  },
  check = function(g) assert(g.last_taker == g.seats[1]) end,
}

test {
  name = "a heart cannot lead until one is played, unless there is nothing else",
  arrange = holding { { "2H", "AC", "3H" }, { "2C", "4H", "5C" }, { "3C", "5H", "6C" }, { "4C", "6H", "7C" } },
  moves = {
    { 1, "play", card = "2H", refused = "No heart can lead" },
    { 1, "play", card = "AC" }, { 2, "play", card = "2C" }, { 3, "play", card = "3C" }, { 4, "play", card = "4C" },
    { 1, "play", card = "2H" },
  },
}

test {
  name = "the queen costs 13 and a heart 1, and the lowest score wins at the limit",
  arrange = holding({ { "2C" }, { "QS" }, { "AH" }, { "3C" } }, function(g)
    for n, score in ipairs { 30, 20, 20, 86 } do g.seats[n].score = score end
  end),
  moves = trick("2C", "QS", "AH", "3C"),
  check = function(g) assert(g.seats[4].score == 100) end,
  winners = { 2, 3 },
}

test {
  name = "shooting the moon gives the others 26",
  arrange = holding({ { "AC" }, { "2H" }, { "3C" }, { "4C" } }, function(g) g.seats[1].taken = 25 end),
  moves = trick("AC", "2H", "3C", "4C"),
  check = function(g)
    assert(g.seats[1].score == 0 and g.seats[2].score == 26 and g.seats[4].score == 26 and g.hand == 2)
  end,
}
