// The built-in boards, made from the recipes in games/hexxagon/data/boards.json.
#pragma once

#include "common/base/error.h"
#include "common/board/board.h"

#define ATAXX_BOARD "ataxx"

// With its holes and pieces. The caller frees it.
struct board *hexx_board_named(const char *name, struct error *error);
