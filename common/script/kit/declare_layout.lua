-- Checks `game.layout`, which the browser's table reads. docs/layout.md describes it.

---@type Loading, table, table
local loading, tools, game = ...
local native, pairs = loading.native, loading.globals.pairs
local check, refuse, text, whole = tools.check, tools.refuse, tools.text, tools.whole
local FLAG, TABLE, NAME = tools.FLAG, tools.TABLE, tools.NAME

local SPOTS_MAX, MAT_MAX = 300, 10000
local COLOUR_NAMES = "red, orange, yellow, green, teal, blue, purple, pink, brown, grey, black, white"
local where = native.has_file("layout.lua") and "layout.lua:1" or tools.where_is("layout")

---@param ... string
---@return Rule
local function one_of(...)
  local words = { ... }
  return { "one of \"" .. table.concat(words, "\", \"") .. "\"", function(value)
    for _, word in ipairs(words) do
      if value == word then return true end
    end
  end }
end

---@param first Rule
---@param second Rule
---@return Rule
local function either(first, second)
  return { first[1] .. ", or " .. second[1], function(value) return first[2](value) or second[2](value) end }
end

---@param rule Rule
---@param most integer
---@return Rule
local function list_of(rule, most)
  return { ("a list of up to %d, each %s"):format(most, rule[1]), function(list)
    if type(list) ~= "table" or #list > most or #native.keys(list) ~= #list then return false end
    for _, value in ipairs(list) do
      if not rule[2](value) then return false end
    end
    return true
  end }
end

local FALSE = { "false", function(value) return value == false end }
local TITLE = either(text(40), FALSE)
local COLOUR = { "a colour such as \"#3a7d44\", or one of " .. COLOUR_NAMES, function(value)
  return type(value) == "string" and (string.find(value, "^#%x%x%x%x%x%x$")
    or string.find(value, "^%l+$") and string.find(COLOUR_NAMES, "%f[%l]" .. value .. "%f[%L]"))
end }
local PICTURE = { "a picture in the game's folder", function(path)
  if not (text(120)[2](path) and native.has_file(path)) then return false end
  return one_of("svg", "png", "jpg", "webp")[2](string.match(path, "%.(%l+)$"))
end }
local SHAPE = one_of("disc", "ring", "tile", "cube", "pawn", "figure", "house", "symbol", "line", "fill")
local DECISION = { "the name of a decision", function(name) return loading.decisions[game[name]] end }

-- A card's `colour` may be one that only the rules read, so it is not checked.
for _, face in ipairs(loading.faces) do
  if face.kind == "piece" and face.shape ~= nil and not SHAPE[2](face.shape) then
    refuse(tools.where_is("shape"), "The piece \"%s\" needs `shape` to be %s.", face.name, SHAPE[1])
  end
end

local layout = game.layout
if not layout then return end
check("The layout", layout, where, {
  ["felt?"] = COLOUR, ["back?"] = either(PICTURE, COLOUR), ["seats?"] = one_of("row", "around"),
  ["score?"] = TITLE, ["piles?"] = TABLE, ["counters?"] = TABLE, ["board?"] = TABLE, ["mat?"] = TABLE,
  ["fields?"] = list_of(text(40), 3), ["quick?"] = list_of(DECISION, 200),
})

---@param group string
---@param rules table<string, Rule>
local function check_by_name(group, rules)
  for name, given in pairs(layout[group] or {}) do
    if not NAME[2](name) then
      refuse(where, "The layout's `%s` go by name, as in { hand = { title = false } }.", group)
    end
    check(("The layout's `%s.%s`"):format(group, name), given, where, rules)
  end
end

check_by_name("piles", {
  ["title?"] = TITLE, ["as?"] = one_of("row", "stack", "trick", "count", "none"),
  ["size?"] = one_of("small", "normal", "large"), ["sort?"] = either(text(40), FALSE),
})
check_by_name("counters", { ["title?"] = TITLE })

local has_board = game.board or game.boards
if layout.board then
  if not has_board then refuse(where, "The layout has a `board`, and the game has none.") end
  check("The layout's `board`", layout.board, where, {
    ["look?"] = one_of("grid", "chequered", "dots"), ["colours?"] = list_of(COLOUR, 3),
    ["labels?"] = FLAG, ["turn?"] = one_of("half"),
  })
end

local mat = layout.mat
if not mat then return end
if has_board then refuse(where, "A game with a board cannot have a `mat` too.") end
check("The layout's `mat`", mat, where, {
  width = whole(1, MAT_MAX), height = whole(1, MAT_MAX), spots = list_of(TABLE, SPOTS_MAX),
  ["art?"] = PICTURE, ["turn?"] = one_of("half", "flip"), ["stretch?"] = FLAG,
})

local AREA = { "{ left, top, width, height } in whole numbers, within the mat", function(area)
  return list_of(whole(0, MAT_MAX), 4)[2](area) and #area == 4 and area[3] > 0 and area[4] > 0
    and area[1] + area[3] <= mat.width and area[2] + area[4] <= mat.height
end }
local LABEL, SEAT = either(text(24), tools.NUMBER), whole(1, 8)
local PILE_SPOT = {
  pile = NAME, area = AREA, ["seat?"] = SEAT, ["grow?"] = one_of("up", "down", "left", "right"),
  ["label?"] = either(LABEL, list_of(LABEL, 8)),
}
local COUNTER_SPOT = {
  counter = NAME, area = AREA, ["seat?"] = SEAT, ["held_by?"] = NAME, ["held_in?"] = list_of(AREA, 8),
}
local numbers = {}
for number, spot in ipairs(mat.spots) do
  check(("Spot %d of the mat"):format(number), spot, where, spot.counter and COUNTER_SPOT or PILE_SPOT)
  local name = (spot.pile or spot.counter) .. "@" .. (spot.seat or "")
  if numbers[name] then
    refuse(where, "Spots %d and %d of the mat are both for `%s`.", numbers[name], number, spot.pile or spot.counter)
  end
  numbers[name] = number
end
