// The bytes of a file as text. The encoding is never guessed.
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"

// Whether it is a name such as "windows-1251" or "latin1", in any case.
bool encoding_is_known(const char *name);

// The one that the file's byte-order mark names, or NULL if it has none.
const char *encoding_of_mark(struct bytes file);

// Fills the empty `text` with UTF-8 that has no byte-order mark or NUL, and whose lines end in LF.
// A byte-order mark decides the encoding; else `declared` does, if it is not NULL; else it is
// UTF-8. A refusal names the line. Unless there is a mark, it ends with `way_out`, a sentence that
// says how to come by another encoding.
bool encoding_decode(struct bytes file, const char *declared, const char *way_out,
                     struct buffer *text, struct error *error);
