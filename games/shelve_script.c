// Compiled once for each game in Lua, with the names that games/meson.build gives it.
#include "common/game_kit.h"
#include "common/script/script.h"

extern const struct asset_set FILES;

BEFORE_MAIN static void shelve(void)
{
    script_shelve(ID, VERSION, &FILES);
}
