-- The part of Lua's own library that a script has. All of it gives the same result in any process,
-- reaches nothing outside, and is charged for its work.

---@type Loading
local loading = ...
local native, globals = loading.native, loading.globals
local format = string.format

-- As `enum cost` in natives.c.
local TEXT, PATTERN, REPEATS, LIST, SHIFTING = 1, 2, 3, 4, 5

---@param library table
---@param names string
---@param cost? integer
---@param into? table
local function take(library, names, cost, into)
  into = into or {}
  for name in names:gmatch("%w+") do
    into[name] = cost and native.metered(library[name], cost) or library[name]
  end
  return into
end

take(_G, "assert error select type", nil, globals)
take(_G, "tonumber", TEXT, globals)
globals.ipairs = native.ipairs
globals.math = take(math, "abs ceil floor fmod huge max maxinteger min mininteger sqrt tointeger type")

---@param value any
---@return string
function globals.tostring(value)
  local kind = type(value)
  -- Lua would give its address.
  if kind == "table" or kind == "function" or kind == "userdata" then return native.describe(value) end
  return tostring(value)
end

function globals.print(...)
  local words = table.pack(...)
  for i = 1, words.n do words[i] = globals.tostring(words[i]) end
  native.print(table.concat(words, " "))
end

---@param record table
function globals.pairs(record)
  if type(record) == "userdata" then return native.ipairs(record) end
  local keys, at = native.keys(record), 0
  return function()
    repeat
      at = at + 1
      local key = keys[at]
      if key ~= nil and record[key] ~= nil then return key, record[key] end
    until key == nil
  end
end

local text = take(string, "byte char len lower reverse sub upper", TEXT)
take(string, "find gmatch gsub match", PATTERN, text)
take(string, "rep", REPEATS, text)
globals.string = text
local metered_format, find = native.metered(format, TEXT), text.find

---@param pattern string
function text.format(pattern, ...)
  local values = table.pack(...)
  for i = 1, values.n do
    if type(values[i]) ~= "number" then values[i] = globals.tostring(values[i]) end
  end
  for at = 1, #pattern do
    -- Only this has an address to show.
    if pattern:byte(at) == 37 and pattern:sub(at, at + 5):find("^%%%-?%d?%d?p") then
      error("`format` has no %p.")
    end
  end
  return metered_format(pattern, table.unpack(values, 1, values.n))
end

---@param subject string
---@param pattern string
function text.find(subject, pattern, from, is_plain)
  if is_plain then pattern = text.gsub(pattern, "%p", "%%%0") end
  return find(subject, pattern, from)
end

local lists = take(table, "concat unpack", LIST)
lists.pack = table.pack
lists.insert = native.metered(table.insert, SHIFTING, 3)
lists.remove = native.metered(table.remove, SHIFTING, 2)
globals.table = lists

local function less(left, right) return left < right end

-- Lua's own sort is not stable, and chooses its pivots by the clock.
---@param list any[]
---@param comes_before? fun(left: any, right: any): boolean
function lists.sort(list, comes_before)
  assert(type(list) == "table", "`table.sort` needs a list. For a pile, sort `pile:items()`.")
  comes_before = comes_before or less
  local count, width, spare = #list, 1, {}
  while width < count do
    for first = 1, count - width, 2 * width do
      local last = math.min(first + 2 * width - 1, count)
      for i = 1, width do spare[i] = list[first + i - 1] end
      local left, right, to = 1, first + width, first
      while left <= width do
        if right <= last and comes_before(list[right], spare[left]) then
          list[to], right = list[right], right + 1
        else
          list[to], left = spare[left], left + 1
        end
        to = to + 1
      end
    end
    width = 2 * width
  end
end

-- What to say when a script asks for something that it does not have.
local OUTSIDE = "A game cannot reach files, the clock or the network."
local CHANCE = "Use `g:random(n)`, dice or `pile:shuffle()`, which a replay can repeat."
local ERRORS = "An error always refuses the move. Check first, with `if`."
local PLAIN = "A game's tables are plain data."
loading.hints = {
  io = OUTSIDE, os = OUTSIDE, debug = OUTSIDE, package = OUTSIDE, dofile = OUTSIDE,
  load = OUTSIDE, loadfile = OUTSIDE, collectgarbage = OUTSIDE,
  random = CHANCE, randomseed = CHANCE, pcall = ERRORS, xpcall = ERRORS,
  setmetatable = PLAIN, getmetatable = PLAIN, rawget = PLAIN, rawset = PLAIN,
  next = "Use `pairs`.",
  coroutine = "To wait for a player, use `g:ask` and `g:later`.",
}

---@param library table
---@param prefix string
local function explain_missing(library, prefix)
  setmetatable(library, {
    __index = function(_, name)
      error(format("There is no `%s%s`. %s", prefix, globals.tostring(name),
        loading.hints[name] or "Is it misspelt, or used above its `local`?"))
    end,
  })
end

explain_missing(globals, "")
explain_missing(globals.math, "math.")
explain_missing(text, "string.")
explain_missing(lists, "table.")

-- As in ("a"):rep(3). The kit's own code gets the same.
getmetatable("").__index = text
