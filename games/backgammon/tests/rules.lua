local course = require("course")

-- Each seat's checkers are by its own points, and the rest are off. The first seat is to move.
local function position(own, rival, dice, more)
  return function(g)
    for _, seat in ipairs(g.seats) do
      for point = course.OFF, course.BAR do course.pile(g, seat, point):clear() end
    end
    for n, seat in ipairs(g.seats) do
      local left = 15
      for point, checkers in pairs(n == 1 and own or rival) do
        for _ = 1, checkers do course.pile(g, seat, point):add("checker", seat) end
        left = left - checkers
      end
      for _ = 1, left do seat.off:add("checker", seat) end
    end
    g.dice:clear()
    for _, value in ipairs(dice) do g.dice:add(6).value = value end
    g:cancel()
    g:ask(g.seats[1], #dice > 0 and { "move", "done" } or { "roll", "double" })
    if more then more(g) end
  end
end

local function move(from, to, refused)
  local function name(point) return point == 25 and "bar@0" or point == 0 and "off@0" or "point" .. point end
  return { 1, "move", from = name(from), to = name(to), refused = refused }
end

test {
  name = "the bar comes first, a made point is closed, and a blot is hit",
  arrange = position({ [25] = 1, [13] = 2 }, { [3] = 2, [5] = 1 }, { 3, 5 }),
  moves = { move(13, 10, true), move(25, 22, true), { 1, "done", refused = true }, move(25, 20), move(13, 10) },
  check = function(g) assert(#g.seats[2].bar == 1 and g.seats[1].pips == 43) end,
}

test {
  name = "a move that would leave the other die unplayed is not allowed",
  arrange = position({ [24] = 1, [6] = 1 }, { [7] = 2 }, { 6, 1 }),
  moves = { move(6, 5, true), move(24, 23), move(23, 17), { 1, "done" } },
}

test {
  name = "of two dice that cannot both be played, the higher is",
  arrange = position({ [24] = 1 }, { [8] = 2 }, { 2, 5 }),
  moves = { move(24, 22, true), move(24, 19), { 1, "done" } },
}

test {
  name = "a high die bears off only from the highest point, once all are home",
  arrange = position({ [7] = 1, [2] = 1 }, { [6] = 2 }, { 6, 6, 6, 6 }),
  moves = { move(2, 0, true), move(7, 1), move(1, 0, true), move(2, 0), move(1, 0) },
}

for name, case in pairs {
  ["a plain win"] = { { [6] = 14 }, 2 },
  ["a gammon"] = { { [18] = 15 }, 4 },
  ["a backgammon"] = { { [19] = 1, [6] = 14 }, 6 },
  ["a backgammon from the bar"] = { { [25] = 1, [6] = 14 }, 6 },
} do
  test {
    name = name .. " is multiplied by the cube",
    options = { points = 11 },
    arrange = position({ [1] = 1 }, case[1], { 2, 1 }, function(g) g.cube = 2 end),
    moves = { move(1, 0), { 1, "done" } },
    check = function(g) assert(g.seats[1].score == case[2] and g.cube == 1 and g.game == 2) end,
  }
end

test {
  name = "whoever takes a double owns the cube",
  arrange = position({ [13] = 2 }, { [13] = 2 }, {}),
  moves = { { 1, "double" }, { 1, "take", refused = true }, { 2, "take" } },
  check = function(g) assert(g.cube == 2 and g.cube_owner == g.seats[2] and #g.dice >= 2) end,
}

test {
  name = "a drop loses the stake, and the game after it may be Crawford's",
  arrange = position({ [13] = 2 }, { [13] = 2 }, {}, function(g) g.seats[1].score = 1 end),
  moves = { { 1, "double" }, { 2, "drop" } },
  check = function(g) assert(g.seats[1].score == 2 and g.is_crawford) end,
}

test {
  name = "in Crawford's game the one who is behind cannot double",
  arrange = position({ [24] = 1 }, { [8] = 2 }, { 2, 5 }, function(g) g.is_crawford = true end),
  moves = { move(24, 19), { 1, "done" }, { 2, "double", refused = true } },
}
