// Where a notice may go. All of it is pure.
#pragma once

#include <sys/socket.h>

#include "common/base/buffer.h"
#include "common/base/error.h"

enum {
    MAIL_ADDRESS_SIZE_MAX = 254,
    URL_SIZE_MAX = 2000
};

// Whether it belongs to the open internet: not private, loopback, link-local or otherwise reserved.
bool ip_is_public(const struct sockaddr *address);

// name@domain in ASCII, with nothing that would need quoting in a header or an SMTP command.
bool mail_address_is_valid(const char *address);
// Appends what the spellings of one mailbox share: Ann.Lee+x@Host.org gives annlee@host.org.
void mail_address_fold(struct buffer *out, const char *address);

// Whether it is a whole URL in printable ASCII, and its scheme is `scheme` with or without an "s".
bool url_is_valid(const char *url, const char *scheme);
