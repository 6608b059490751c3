-- Version 2 of a game that is compiled in with two.
local game = { name = "Tally", summary = "Add to the total, and be the one to reach 20.", seats = 2, kit = 1 }

function game.start(g)
  g:counter("total", 0)
  g:ask(g.seats[1], "add")
end

game.add = decision {
  choose = function() return { amount = { 1, 3 } } end,
  resolve = function(g, answer)
    g.total = g.total + answer.amount
    if g.total >= 20 then return g:finish { winners = answer.seat } end
    g:ask(answer.seat:next(), "add")
  end,
}

return game
