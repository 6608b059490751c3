#include "server/notify/addresses.h"

#include <arpa/inet.h>

#include "server/runtime/text.h"
#include "tests/unit/support/test.h"

// `list` is parted by spaces.
static void check_each(const char *list, bool (*judge)(const char *text), bool expected)
{
    while (*list) {
        char word[64];
        size_t length = strcspn(list, " ");
        text_copy(word, length + 1, list);
        ck_assert_msg(judge(word) == expected, "%s is judged wrongly", word);
        list += length + (list[length] == ' ');
    }
}

static bool is_public(const char *text)
{
    struct sockaddr_in ipv4 = {.sin_family = AF_INET};
    struct sockaddr_in6 ipv6 = {.sin6_family = AF_INET6};
    if (inet_pton(AF_INET, text, &ipv4.sin_addr) == 1)
        return ip_is_public((const struct sockaddr *)&ipv4);
    ck_assert_int_eq(inet_pton(AF_INET6, text, &ipv6.sin6_addr), 1);
    return ip_is_public((const struct sockaddr *)&ipv6);
}

static bool is_web_url(const char *text)
{
    return url_is_valid(text, "http");
}

TEST(both_ends_of_each_reserved_ipv4_range_are_refused)
{
    check_each("0.0.0.0 0.255.255.255 10.0.0.0 10.255.255.255 100.64.0.0 100.127.255.255 "
               "127.0.0.0 127.255.255.255 168.63.129.16 169.254.0.0 169.254.255.255 172.16.0.0 "
               "172.31.255.255 192.0.0.0 192.0.0.255 192.0.2.0 192.0.2.255 192.88.99.0 "
               "192.88.99.255 192.168.0.0 192.168.255.255 198.18.0.0 198.19.255.255 198.51.100.0 "
               "198.51.100.255 203.0.113.0 203.0.113.255 224.0.0.0 255.255.255.255",
               is_public, false);
}

TEST(their_neighbours_are_public)
{
    check_each("1.0.0.0 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 126.255.255.255 "
               "128.0.0.0 168.63.129.17 169.253.255.255 169.255.0.0 172.15.255.255 172.32.0.0 "
               "192.0.1.0 192.0.3.0 192.167.255.255 192.169.0.0 198.17.255.255 198.20.0.0 "
               "223.255.255.255",
               is_public, true);
}

TEST(only_global_ipv6_is_public)
{
    check_each(":: ::1 fe80::1 febf::1 fec0::1 fc00::1 fdff::1 ff02::1 100::1 1fff::1 4000::1 "
               "2001::1 2001:1ff::1 2001:db8::1 3fff:fff::1",
               is_public, false);
    check_each("2000::1 2001:200::1 2001:db9::1 2003::1 2a00::1 3fff:1000::1", is_public, true);
}

TEST(ipv6_cannot_carry_a_private_ipv4_address_past)
{
    check_each("::ffff:127.0.0.1 ::ffff:10.0.0.1 ::127.0.0.1 ::ffff:0:127.0.0.1 "
               "64:ff9b::192.168.0.1 64:ff9b:1::10.0.0.1 2002:7f00:1::",
               is_public, false);
    check_each("::ffff:11.0.0.1 64:ff9b::11.0.0.1", is_public, true);
}

TEST(another_family_is_not_public)
{
    ck_assert(!ip_is_public(&(struct sockaddr){.sa_family = AF_UNIX}));
}

TEST(a_mail_address_is_one_plain_address)
{
    check_each("a@b.org Ann.O'Lee+x_1@mail.example.co.uk a@xn--r-8na.example",
               mail_address_is_valid, true);
    check_each("a @b.org a@ a@b a@b. a@.org .a@b.org a..b@b.org a@b@c.org a@b.org,c@d.org "
               "<a@b.org> a@b.org\r\nBcc:c a%c.org@b.org \"a\"@b.org a@[::1] é@b.org",
               mail_address_is_valid, false);
}

TEST(a_mail_address_has_a_longest_name_and_length)
{
    struct buffer address = {0};
    buffer_printf(&address, "%064d@%0185d.org", 0, 0);
    ck_assert(mail_address_is_valid(buffer_text(&address)));
    buffer_append_char(&address, 'x');
    ck_assert(!mail_address_is_valid(buffer_text(&address)));
    address.size = 0;
    buffer_printf(&address, "%065d@b.org", 0);
    ck_assert(!mail_address_is_valid(buffer_text(&address)));
    buffer_free(&address);
}

TEST(folding_drops_case_dots_and_the_tag)
{
    struct buffer folded = {0};
    mail_address_fold(&folded, "Ann.Lee+x.y@Mail.Host.org");
    ck_assert_str_eq(buffer_text(&folded), "annlee@mail.host.org");
    buffer_free(&folded);
}

TEST(a_url_has_the_scheme_and_a_host)
{
    check_each("http://a.example HTTPS://u:p@a.example:8443/x?y=%20#z", is_web_url, true);
    check_each("a.example http: http:// http:/a.example http:///a httpx://a.example file:///a "
               "smtp://a.example http://a.example:99999 http://a.example/\n http://é.example",
               is_web_url, false);
    struct buffer url = {0};
    buffer_printf(&url, "http://a/%0*d", URL_SIZE_MAX - (int)strlen("http://a/"), 0);
    ck_assert(is_web_url(buffer_text(&url)));
    buffer_append_char(&url, '0');
    ck_assert(!is_web_url(buffer_text(&url)));
    buffer_free(&url);
}
