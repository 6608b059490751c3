local function all_drawn_but(is_free)
  return function(g)
    for _, border in ipairs(g.board.borders) do
      if not is_free(border.name) then border:add("line") end
    end
  end
end

-- On the small board, border 1 lies between the two boxes on the left, and border 11 is on the rim below.
test {
  name = "one line closes two boxes, and its seat draws again",
  options = { map = "small" },
  arrange = all_drawn_but(function(name) return name == "border:1" or name == "border:11" end),
  moves = {
    { 1, "draw", line = "border:0", refused = true },
    { 1, "draw", line = "border:1" },
    { 2, "draw", line = "border:11", refused = "not your turn" },
    { 1, "draw", line = "border:11" },
  },
  check = function(g) assert(g.seats[1].score == 3) end,
  winners = { 1 },
}

test {
  name = "a line that closes nothing passes the turn",
  seats = 3,
  moves = { { 1, "draw", line = "border:0" }, { 2, "draw", line = "border:1" }, { 3, "draw", line = "border:2" } },
}

test {
  name = "a seat that has resigned is skipped, in its turn or out of it",
  seats = 4,
  moves = {
    { 1, "resign" }, { 3, "resign" },
    { 2, "draw", line = "border:0" }, { 4, "draw", line = "border:1" }, { 2, "draw", line = "border:9" },
  },
}
