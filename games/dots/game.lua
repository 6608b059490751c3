local game = {
  name = "Dots and Boxes",
  summary = "Draw lines between the dots. Whoever closes a box takes it, and draws again.",
  timeout = "The server draws the first free line.",
  seats = { 2, 4 },
  boards = {
    { key = "square", title = "Squares, 4 by 4", tiling = "square", across = 4, down = 4 },
    { key = "small", title = "Squares, 2 by 2", tiling = "square", across = 2, down = 2 },
    { key = "large", title = "Squares, 6 by 6", tiling = "square", across = 6, down = 6 },
    { key = "hex", title = "Hexagons", tiling = "hex", radius = 2 },
    { key = "triangle", title = "Triangles", tiling = "triangle", radius = 4 },
    { key = "cairo", title = "Pentagons", tiling = "cairo", across = 2, down = 2 },
    { key = "octagon", title = "Octagons and squares", tiling = "4.8.8", across = 3, down = 3 },
  },
  elements = {
    { type = "line", title = "Line", on = "border", description = "Drawn before the game begins." },
    {
      type = "bonus", title = "Bonus", description = "This box is worth 3 points.",
      colour = "#c98a12", picture = "m12 4 2.4 5.2 5.6.6-4.2 3.8 1.2 5.6-5-2.9-5 2.9 1.2-5.6L4 9.8l5.6-.6Z",
    },
  },
  endings = { finished = "Every line has been drawn." },
  layout = { felt = "#3d5a66", board = { look = "dots" } },
  kit = 1,
}

pieces.define { { key = "line", shape = "line" }, { key = "box", shape = "fill" } }

local function worth_of(box) return box:element("bonus") and 3 or 1 end

function game.start(g)
  local borders = g.board.borders
  local drawn = filter(borders, function(border) return border:element("line") end)
  -- A board with every line drawn would leave nothing to play.
  for _, border in ipairs(#drawn < #borders and drawn or {}) do border:add("line") end
  g:later("begin_turn", g.seats[1])
end

function game.begin_turn(g, seat)
  if #empty(g.board.borders) == 0 then return g:finish() end
  if seat.is_out then seat = seat:next() end
  g.turn = seat
  g:ask(seat, "draw")
  g:later("begin_turn", seat:next())
end

function game.resign(g, seat)
  seat:eliminate()
  if g.turn ~= seat then return end
  g:cancel()
  g:later("begin_turn", seat)
end

game.draw = decision {
  public = true,
  prompt = function(_, _, is_extra)
    return is_extra and "You closed a box, so draw again." or "Draw a line. Close a box to take it."
  end,
  choose = function(g) return { line = empty(g.board.borders) } end,
  resolve = function(g, answer)
    local seat = answer.seat
    answer.line:add("line", seat)
    local closed = filter(answer.line.cells, function(box) return #empty(box.borders) == 0 end)
    for _, box in ipairs(closed) do
      box:add("box", seat)
      seat.score = seat.score + worth_of(box)
    end
    g:log(#closed == 0 and "{seat} draws a line." or #closed == 1 and "{seat} closes a box."
      or "{seat} closes two boxes.", answer)
    -- The extra move goes on the stack, above the next turn.
    if #closed > 0 and #empty(g.board.borders) > 0 then g:ask(seat, "draw", true) end
  end,
}

return game
