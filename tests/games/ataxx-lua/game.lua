-- The twin of games/ataxx, for comparing the kit's speed and its counts of moves with those in C.
local game = {
  name = "Ataxx in Lua",
  summary = "Clone or jump, and turn the stones next to where you land.",
  seats = 2,
  board = { tiling = "square", across = 7, down = 7 },
  diagonals = true,
  kit = 1,
}

local JUMPS_MAX = 100
pieces.define { { key = "stone", shape = "disc" } }

function game.start(g)
  for seat, corners in ipairs { { "a7", "g1" }, { "g7", "a1" } } do
    for _, name in ipairs(corners) do g.board:cell(name):add("stone", g.seats[seat]) end
    g.seats[seat].score = 2
  end
  g.jumps = 0
  g:ask(g.seats[1], { "clone", "jump" })
end

local function can_move(g, seat)
  return find(g.board:pieces(seat), function(stone) return #empty(stone.place:within(2)) > 0 end)
end

local function land(g, seat, cell)
  local rival = seat:next()
  for _, near in ipairs(cell.neighbours) do
    if near.owner == rival then
      near.piece.owner = seat
      seat.score, rival.score = seat.score + 1, rival.score - 1
    end
  end
  if rival.score == 0 then return g:finish() end
  if g.jumps >= JUMPS_MAX then return g:finish { winners = {} } end
  if can_move(g, rival) then return g:ask(rival, { "clone", "jump" }) end
  if can_move(g, seat) then return g:ask(rival, "pass") end
  g:finish()
end

game.clone = decision {
  public = true,
  choose = function(g, seat)
    local cells = {}
    for _, stone in ipairs(g.board:pieces(seat)) do
      for _, cell in ipairs(empty(stone.place.neighbours)) do cells[#cells + 1] = cell end
    end
    return { to = cells }
  end,
  resolve = function(g, answer)
    answer.to:add("stone", answer.seat)
    answer.seat.score, g.jumps = answer.seat.score + 1, 0
    land(g, answer.seat, answer.to)
  end,
}

game.jump = decision {
  public = true,
  choose = function(g, seat)
    return { from = g.board:pieces(seat), to = function(so_far) return empty(so_far.from.place:ring(2)) end }
  end,
  resolve = function(g, answer)
    answer.from:move(answer.to)
    g.jumps = g.jumps + 1
    land(g, answer.seat, answer.to)
  end,
}

game.pass = decision {
  public = true,
  resolve = function(g, answer)
    g.jumps = g.jumps + 1
    g:ask(answer.seat:next(), { "clone", "jump" })
  end,
}

return game
