-- What an item can be: the standard deck, and a script's own cards, pieces and dice. States refer to
-- faces by number, so those here must keep their order.

---@type Loading
local loading = ...
local native, globals = loading.native, loading.globals

local FACES_MAX, COPIES_MAX, SIDES_MAX = 2000, 500, 1000
local faces, numbers, fields = {}, {}, { value = true }
loading.faces, loading.face_numbers, loading.fields = faces, numbers, fields

-- An item's own members, which would hide a face's field.
local RESERVED = {
  "move", "remove", "show", "become", "roll", "owner", "place", "badge", "spent", "kind", "standard",
}

---@param face table
local function register(face)
  if numbers[face.key] then error(("Two cards or pieces have the key \"%s\"."):format(face.key)) end
  assert(#faces < FACES_MAX, "A game may have up to 2,000 kinds of card and piece.")
  faces[#faces + 1] = face
  numbers[face], numbers[face.key] = #faces, #faces
  for field in next, face do fields[field] = true end
  return face
end

register { key = "#", kind = "die", standard = true }

local cards = { suits = { "clubs", "hearts", "spades", "diamonds" } }
globals.cards = cards

local RANKS = { "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K" }
local RANK_NAMES = { A = "ace", J = "jack", Q = "queen", K = "king" }
local suits = {}
for _, suit in ipairs(cards.suits) do
  suits[suit] = {}
  for rank, letter in ipairs(RANKS) do
    suits[suit][rank] = register {
      key = letter .. suit:sub(1, 1):upper(),
      kind = "card",
      standard = true,
      name = (RANK_NAMES[letter] or letter) .. " of " .. suit,
      suit = suit,
      rank = rank,
      high = rank == 1 and 14 or rank,
    }
  end
end
register { key = "joker", kind = "card", standard = true, name = "joker", rank = 0, high = 0 }

---@param suit string
function cards.suit(suit)
  local of_suit = assert(suits[suit], "The suits are clubs, hearts, spades and diamonds.")
  return table.move(of_suit, 1, #RANKS, 1, {})
end

function cards.standard()
  return table.move(faces, 2, 1 + #cards.suits * #RANKS, 1, {})
end

-- Letters other than A to Z stay as they are, so that a key never depends on a library's tables.
---@param name string
local function key_from(name)
  local words = string.gsub(string.lower(name), "[^%w\128-\255]+", "-")
  return (string.gsub(string.gsub(words, "^%-", ""), "%-$", ""))
end

---@param kind string
---@param given table
local function define_one(kind, given)
  assert(type(given) == "table", "Each card or piece is a table: { name = \"Knight\", cost = 3 }.")
  local face = {}
  for field, value in globals.pairs(given) do face[field] = value end
  for _, field in ipairs(RESERVED) do
    if face[field] ~= nil then error(("A card or piece cannot have a field `%s`."):format(field)) end
  end
  face.kind = kind
  face.name = face.name or face.key
  assert(face.name ~= nil, "Each card or piece needs a `name` or a `key`.")
  face.name = globals.tostring(face.name)
  face.key = globals.tostring(face.key or key_from(face.name))
  if #face.key > 80 or not string.find(face.key, "^[%w\128-\255_-]+$") then
    error(("\"%s\" needs a `key` of up to 80 bytes of letters, digits, - and _."):format(face.name))
  end
  if face.art ~= nil and not (type(face.art) == "string" and native.has_file(face.art)) then
    error(("The `art` of \"%s\" is not a file in the game's folder."):format(face.name))
  end
  local copies = face.count or 1
  if math.type(copies) ~= "integer" or copies < 0 or copies > COPIES_MAX then
    error(("The `count` of \"%s\" must be from 0 to %d."):format(face.name, COPIES_MAX))
  end
  return register(face), copies
end

---@param kind string
---@param list table[]
local function define(kind, list)
  loading.only_while_loading(kind .. "s.define")
  assert(type(list) == "table" and list[1], "This needs a list of tables: { { name = \"Knight\" } }.")
  local all = {}
  for _, given in ipairs(list) do
    local face, copies = define_one(kind, given)
    for _ = 1, copies do all[#all + 1] = face end
  end
  return all
end

---@param list table[]
function cards.define(list) return define("card", list) end

globals.pieces = { define = function(list) return define("piece", list) end }

---@param cell string
---@param where string
local function typed(cell, where)
  local word = cell:lower()
  if word == "true" or word == "false" then return word == "true" end
  local whole, fraction = string.match(#cell < 16 and cell or "", "^(%-?%d+)[.,]?(%d*)$")
  if fraction and string.find(fraction, "[1-9]") or fraction and #fraction == 3 then
    error(("%s%s is not a plain whole number."):format(where, cell), 0)
  end
  return whole and math.tointeger(tonumber(whole)) or cell
end

-- The separator is the one under which the first row has a column `name` or `key`.
---@param path string
local function read_rows(path)
  local text = native.read_file(path)
  for separator in (",;\t"):gmatch(".") do
    local rows, fault, at = native.read_sheet(text, separator)
    if rows[1] and rows[1][1] and rows[1][1]:lower():sub(1, 4) == "sep=" then table.remove(rows, 1) end
    local headers, is_named = {}, false
    for column, header in globals.pairs(table.remove(rows, 1) or {}) do
      if column > 0 then headers[column] = header:lower():gsub(" ", "_") end
      is_named = is_named or headers[column] == "name" or headers[column] == "key"
    end
    if is_named and fault then error(("%s:%d: %s"):format(path, at, fault), 0) end
    if is_named then return headers, rows end
  end
  error(path .. ":1: The first row names the columns, and one of them must be `name` or `key`.", 0)
end

---@param path string
function cards.csv(path)
  loading.only_while_loading("cards.csv")
  local headers, rows = read_rows(path)
  local all = {}
  for _, header in next, headers do fields[header] = true end
  for _, row in ipairs(rows) do
    local given, where = {}, ("%s:%d: "):format(path, row[0])
    for column, cell in globals.pairs(row) do
      local field = headers[column]
      if column > 0 and not field then error(where .. "A cell has no header above it.", 0) end
      if field and given[field] ~= nil then error(where .. "Two columns are `" .. field .. "`.", 0) end
      if field then given[field] = (field == "name" or field == "key") and cell or typed(cell, where) end
    end
    local is_defined, face, copies = pcall(define_one, "card", given)
    if not is_defined then error(where .. face:gsub("^kit:%d+: ", ""), 0) end
    for _ = 1, copies do all[#all + 1] = face end
  end
  return all
end

---@param names (string|integer)[]
function globals.sides(names)
  loading.only_while_loading("sides")
  assert(type(names) == "table" and #names > 0 and #names <= SIDES_MAX,
    "`sides` needs a list of up to 1,000 strings or whole numbers.")
  local list = {}
  for i, name in ipairs(names) do
    assert(math.type(name) == "integer" or (type(name) == "string" and #name <= 40),
      "Each side is a whole number, or a string of up to 40 bytes.")
    list[i] = name
  end
  return register { key = "#" .. #faces, kind = "die", standard = true, sides = list }
end
