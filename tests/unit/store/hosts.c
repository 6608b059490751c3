#include "server/store/notices/notice_rows.h"
#include "tests/unit/support/test.h"

static const struct {
    enum channel_kind kind;
    const char *url;
    const char *name;
} hosts[] = {
    {CHANNEL_NTFY, "https://ntfy.sh/topic", "ntfy ntfy.sh"},
    {CHANNEL_NTFY, "https://ntfy.sh:443/topic", "ntfy ntfy.sh"},
    {CHANNEL_NTFY, "https://ann:secret@NTFY.sh.:0443/topic", "ntfy ntfy.sh"},
    {CHANNEL_NTFY, "http://ntfy.sh:80/topic", "ntfy ntfy.sh"},
    {CHANNEL_NTFY, "https://%6etfy.sh/topic", "ntfy ntfy.sh"},
    {CHANNEL_NTFY, "https://ntfy.sh:8443/topic", "ntfy ntfy.sh:8443"},
    {CHANNEL_NTFY, "https://[2001:DB8:0:0::1]:8443/topic", "ntfy [2001:db8::1]:8443"},
    {CHANNEL_NTFY, "https://discord.com/topic", "ntfy discord.com"},
    {CHANNEL_DISCORD, "https://discord.com/api", "discord discord.com"},
    {CHANNEL_DISCORD, "https://discordapp.com./api", "discord discord.com"},
    {CHANNEL_DISCORD, "https://canary.discord.com/api", "discord discord.com"},
    {CHANNEL_DISCORD, "https://notdiscord.com/api", "discord notdiscord.com"},
    {CHANNEL_DISCORD, "https://discord.com.example/api", "discord discord.com.example"},
};

TEST_EACH(a_host_has_one_name_however_it_is_spelled, COUNT_OF(hosts))
{
    char name[HOST_NAME_SIZE];
    host_name(&(struct channel){.kind = hosts[row].kind, .target = hosts[row].url}, name);
    ck_assert_str_eq(name, hosts[row].name);
}
