-- Every kind of choice that the shipped games do not have.
local game = {
  name = "Bazaar",
  summary = "A game for the tests of the table.",
  seats = { 2, 3 },
  board = { tiling = "square", across = 4, down = 3 },
  layout = { board = { look = "chequered" } },
  kit = 1,
}

local WARES = cards.define {
  { name = "Silk", colour = "purple", symbol = "✿", cost = 3, text = "Worth more to whoever has none." },
  { name = "Old lamp", colour = "yellow", cost = 1, weight = 2, text = "Rub it, and see <b>what</b> comes out." },
  { name = "Camel", colour = "#7b5232", symbol = "♞", cost = 5 },
}
pieces.define { { key = "trader", shape = "pawn" } }

function game.start(g)
  g:counter("day", 1)
  g:pile("die", { dice = 1, seen_by = "all" })
  for n, seat in ipairs(g.seats) do
    seat:pile("hand", { cards = WARES, seen_by = "owner" })
    g.board:at(n, 1):add("trader", seat)
  end
  g:ask(g.seats[1], "offer")
end

local function go_on(decisions)
  return function(g, answer) g:ask(answer.seat, decisions) end
end

game.offer = decision {
  public = true,
  prompt = "Name a price.",
  choose = function(g)
    return {
      coins = range(1, 50),
      manner = unless({ "kindly", "firmly", "rudely" }, function(word) return word == "rudely" and "Not here." end),
      partner = g.seats,
    }
  end,
  resolve = go_on("wish"),
}

game.wish = decision {
  public = true,
  choose = function() return { ware = WARES } end,
  resolve = go_on { "sell", "burn", "rest" },
}

local function give_up(g, answer)
  answer.card:remove()
  g:ask(answer.seat, "walk")
end

game.sell = decision { choose = function(_, seat) return { card = seat.hand } end, resolve = give_up }
game.burn = decision { choose = function(_, seat) return { card = seat.hand } end, resolve = give_up }
game.rest = decision { resolve = go_on("walk") }

game.walk = decision {
  public = true,
  prompt = "Move your trader.",
  choose = function(g, seat)
    return {
      piece = g.board:pieces(seat),
      to = function(so_far) return empty(so_far.piece.place.neighbours) end,
    }
  end,
  resolve = function(g, answer)
    answer.piece:move(answer.to)
    g.die:roll()
    g.day = g.day + 1
    if g.day > 6 then return g:finish() end
    g:ask(answer.seat:next(), "offer")
  end,
}

return game
