#pragma once

// By the ending of a file's name.
const char *media_type(const char *path);
