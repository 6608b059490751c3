// An input is what a peer sends, with these marks, so that mutations get past the first checks:
//
//     $T  a player's token     $G  that player's game of Ataxx    $U  that player's id
//     $A  the admin's token    $O  that player's open table       $L  the length of the body
#pragma once

#include "tests/fuzz/target.h"

void request_make_seeds(struct seeds *seeds);
