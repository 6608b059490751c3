-- As the first seat sees board.svg: its home is at the bottom right. The second sees it flipped.
local POINT, TALL = 40, 200
local TOP, BOTTOM, BAR, TRAY = 26, 286, 250, 542

local spots = {}
for point = 1, 24 do
  local is_near = point <= 12
  local column = is_near and 12 - point or point - 13
  spots[point] = {
    pile = "point" .. point,
    area = { 10 + POINT * (column < 6 and column or column + 1), is_near and BOTTOM or TOP, POINT, TALL },
    grow = is_near and "up" or "down",
    label = { point, 25 - point },
  }
end

for _, spot in ipairs {
  { pile = "bar", seat = 1, area = { BAR, 86, POINT, 140 }, grow = "up" },
  { pile = "bar", seat = 2, area = { BAR, BOTTOM, POINT, 140 }, grow = "down" },
  { pile = "off", seat = 1, area = { TRAY, BOTTOM, POINT, TALL }, grow = "up" },
  { pile = "off", seat = 2, area = { TRAY, TOP, POINT, TALL }, grow = "down" },
  { pile = "dice", area = { 300, 233, 220, 46 } },
  {
    counter = "cube", area = { BAR + 2, 238, 36, 36 },
    held_by = "cube_owner", held_in = { { BAR + 2, 448, 36, 36 }, { BAR + 2, 28, 36, 36 } },
  },
} do spots[#spots + 1] = spot end

return {
  felt = "#3a3230",
  quick = { "roll" },
  counters = { game = { title = false } },
  mat = { width = 592, height = 512, art = "board.svg", turn = "flip", stretch = true, spots = spots },
}
