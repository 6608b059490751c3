-- The functions that make a decision's choices, and those for lists. Each that takes a list takes a
-- pile too.

---@type Loading
local loading = ...
local native, globals = loading.native, loading.globals
local ipairs = native.ipairs

globals.empty = native.empty

-- offers_choices.c reads the keys that begin with _.

-- Anything else is given back as it is.
---@param from any
local function spelt_out(from)
  if type(from) ~= "table" or not from._to then return from end
  assert(from._to - from._from < 1000, "A `range` inside `pick` or `unless` may have up to 1,000 numbers.")
  local numbers = {}
  for number = from._from, from._to do numbers[#numbers + 1] = number end
  return numbers
end

---@param least integer
---@param most integer|any
---@param from? any
function globals.pick(least, most, from)
  if from == nil then most, from = least, most end
  if type(from) == "table" and from._reasons then
    return { _least = least, _most = most, _from = from._from, _reasons = from._reasons }
  end
  assert(type(from) == "table" or type(from) == "userdata", "Write `pick(count, list)`.")
  return { _least = least, _most = most, _from = spelt_out(from) }
end

---@param low integer
---@param high integer
function globals.range(low, high)
  low, high = math.tointeger(low), math.tointeger(high)
  assert(low and high, "`range` needs two whole numbers.")
  return { _from = low, _to = high }
end

---@param list any
---@param why_not fun(each: any): string|false|nil
function globals.unless(list, why_not)
  assert(type(list) ~= "table" or list._to or not list._from, "`unless` goes inside `pick`, and only once.")
  list = spelt_out(list)
  local reasons = {}
  for i, each in ipairs(list) do
    local reason = why_not(each)
    if reason then reasons[i] = reason == true and "That is not allowed." or reason end
  end
  return { _from = list, _reasons = reasons }
end

---@param list any
---@param keeps fun(each: any): any
function globals.filter(list, keeps)
  local kept = {}
  for _, each in ipairs(list) do
    if keeps(each) then kept[#kept + 1] = each end
  end
  return kept
end

---@param list any
---@param convert fun(each: any): any
function globals.map(list, convert)
  local results = {}
  for _, each in ipairs(list) do results[#results + 1] = convert(each) end
  return results
end

---@param list any
---@param matches fun(each: any): any
function globals.find(list, matches)
  for _, each in ipairs(list) do
    if matches(each) then return each end
  end
  return nil
end

---@param list any
---@param matches fun(each: any): any
function globals.count(list, matches)
  return #globals.filter(list, matches)
end

---@param list any
---@param wanted any
function globals.contains(list, wanted)
  for _, each in ipairs(list) do
    if each == wanted then return true end
  end
  return false
end

---@param list any
---@param worth? fun(each: any): number
function globals.sum(list, worth)
  local total = 0
  for _, each in ipairs(list) do
    if worth then each = worth(each) end
    total = total + each
  end
  return total
end

---@param list any
---@param worth fun(each: any): number
---@return any best The first of those that are worth most.
---@return boolean is_shared
function globals.highest(list, worth)
  local best, most, is_shared = nil, nil, false
  for _, each in ipairs(list) do
    local value = worth(each)
    if most == nil or value > most then
      best, most, is_shared = each, value, false
    elseif value == most then
      is_shared = true
    end
  end
  return best, is_shared
end

---@param list any
---@param worth fun(each: any): number
function globals.only_highest(list, worth)
  local best, is_shared = globals.highest(list, worth)
  if is_shared then return nil end
  return best
end
