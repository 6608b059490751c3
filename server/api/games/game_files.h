// Export and import. Writing a file and replaying one are done on a thread of their own.
#pragma once

#include "server/runtime/pool.h"

struct pool *game_files_start(struct runtime *runtime);
