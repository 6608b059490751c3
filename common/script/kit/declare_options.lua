-- The options, boards and elements of a declaration.

---@type Loading, table, table, table
local loading, tools, game, declaration = ...
local check, refuse, text, whole = tools.check, tools.refuse, tools.text, tools.whole
local title_of = tools.title_of

-- Each is a value, or a value and its title. The default comes first.
---@param given any[]
---@param default any
---@param where string
local function choices_of(given, default, where)
  local choices, is_listed = {}, {}
  for _, choice in ipairs(given) do
    local value, title = choice, nil
    if type(choice) == "table" then value, title = choice[1], choice[2] end
    if not tools.KEY[2](value) or is_listed[value] or not (title == nil or text(60)[2](title)) then
      refuse(where, "Each choice is a word of its own, or one with a title: { \"long\", \"A long game\" }.")
    end
    is_listed[value] = true
    table.insert(choices, value == default and 1 or #choices + 1, { value = value, title = title or title_of(value) })
  end
  if #choices == 0 or (default ~= nil and not is_listed[default]) then
    refuse(where, "`choices` must have something in it, and `default` must be one of them.")
  end
  return choices
end

local ANY = { "anything", function() return true end }

---@param what string
---@param given table
---@param where string
local function setting_of(what, given, where)
  check(what, given, where, {
    key = tools.NAME, ["title?"] = text(60), ["description?"] = text(200), ["default?"] = ANY,
    ["choices?"] = tools.LIST, ["min?"] = tools.NUMBER, ["max?"] = tools.NUMBER, ["step?"] = whole(1, 1000000),
  })
  local setting = { key = given.key, title = given.title or title_of(given.key), description = given.description or "" }
  if given.choices then
    setting.choices = choices_of(given.choices, given.default, where)
  elseif type(given.default) == "boolean" then
    setting.choices, setting.isFlag = choices_of({ "no", "yes" }, given.default and "yes" or "no", where), true
  else
    local min, max, step = given.min, given.max, given.step or 1
    local default = given.default or min
    local is_within = min and max and whole(min, max)[2](default)
    if not (is_within and (default - min) % step == 0 and (max - min) % step == 0) then
      refuse(where, "`%s` needs `choices`; or a `default` of true or false; "
        .. "or `min` and `max`, with `default` and any `step` to suit them.", given.key)
    end
    setting.min, setting.max, setting.default, setting.step = min, max, default, given.step
  end
  return setting
end

---@param what string
---@param list table[]|nil
---@param where string
---@param is_taken table<string, boolean>
local function settings_of(what, list, where, is_taken)
  local settings = {}
  for i, given in ipairs(list or {}) do
    settings[i] = setting_of(what, given, where)
    if is_taken[given.key] then refuse(where, "The key `%s` is taken.", given.key) end
    is_taken[given.key] = true
  end
  return settings
end

declaration.options = settings_of("An option", game.options, tools.where_is("options"), { map = true })

declaration.boards = {}
local board_choices, only_squares = {}, true
local where_boards = tools.where_is(game.boards and "boards" or "board")
if game.board and game.boards then refuse(where_boards, "A game has `board` or `boards`, not both.") end
for i, board in ipairs(game.boards or { game.board }) do
  check("A board", board, where_boards, {
    [game.boards and "key" or "key?"] = tools.KEY, ["title?"] = text(60), ["file?"] = text(120),
    ["tiling?"] = text(24), ["across?"] = whole(1, 100), ["down?"] = whole(1, 100), ["radius?"] = whole(1, 30),
  })
  if board.file and not loading.native.has_file(board.file) then
    refuse(where_boards, "The game's folder has no file \"%s\".", board.file)
  elseif not board.file and not (board.tiling and (board.radius or board.across and board.down)) then
    refuse(where_boards, "A board needs a `file`; or a `tiling`, with a `radius` or with `across` and `down`.")
  end
  local key = board.key or "standard"
  declaration.boards[i] = {
    key = key, where = where_boards, file = board.file,
    tiling = board.tiling, across = board.across, down = board.down, radius = board.radius,
  }
  board_choices[i] = { key, board.title or title_of(key) }
  declaration.blankTiling = declaration.blankTiling or board.tiling
  only_squares = only_squares and board.tiling == "square"
end
declaration.blankTiling = declaration.blankTiling or "square"
declaration.onlySquares = only_squares

if #board_choices > 1 or game.elements then
  if #board_choices == 0 then
    refuse(tools.where_is("elements"), "A game with `elements` needs a `board` of its own too.")
  end
  table.insert(declaration.options, 1, {
    key = "map", title = "Board", description = "The board to play on.",
    choices = choices_of(board_choices, nil, where_boards),
  })
end

local PLACE = { "\"cell\", \"border\" or \"node\"", function(on)
  return on == "cell" or on == "border" or on == "node"
end }
local where_elements, is_declared = tools.where_is("elements"), {}
declaration.elements = game.elements and {}
for i, element in ipairs(game.elements or {}) do
  check("An element", element, where_elements, {
    type = tools.NAME, ["title?"] = text(60), ["description?"] = text(200), ["on?"] = PLACE,
    ["colour?"] = tools.matching("a colour such as \"#3a7d44\"", "^#%x%x%x%x%x%x$"),
    ["picture?"] = text(2000), ["fills?"] = tools.FLAG, ["parameters?"] = tools.LIST,
  })
  if is_declared[element.type] then refuse(where_elements, "Two elements are `%s`.", element.type) end
  is_declared[element.type] = true
  local parameters = settings_of("A parameter", element.parameters, where_elements, {})
  for _, parameter in ipairs(parameters) do
    parameter.initial = parameter.choices and parameter.choices[1].value or tostring(parameter.default)
  end
  declaration.elements[i] = {
    type = element.type, title = element.title or title_of(element.type), description = element.description or "",
    on = element.on or "cell", colour = element.colour or "#7a7a7a", picture = element.picture,
    fills = element.fills, parameters = parameters,
  }
end
