std = "lua54"
max_line_length = 120

local kit = {
  "cards", "pieces", "sides", "decision", "test", "pick", "range", "unless",
  "filter", "find", "count", "map", "contains", "sum", "highest", "only_highest", "empty",
}
for _, folder in ipairs { "games", "tests", "config" } do files[folder] = { read_globals = kit } end
files["config/new-game/dot.types"] = { globals = kit }
