#include "server/play/attendance_record.h"

// Stored games hold this encoding: to change it, add a format and keep reading the old one.
enum {
    FORMAT = 1
};

// Gives the version that it is of.
static int code_attendance(struct codec *codec, struct attendance *attendance, int version,
                           int seat_count)
{
    code_format(codec, FORMAT);
    CODE_INT(codec, version, 0, INT32_MAX);
    CODE_UINT(codec, attendance->absent, seat_bit(seat_count) - 1);
    CODE_UINT(codec, attendance->banned, seat_bit(seat_count) - 1);
    CODE_INT(codec, attendance->ban_deadline, 0, STORED_TIME_MAX);
    for (int seat = 0; seat < seat_count; seat++) {
        CODE_UINT(codec, attendance->missed[seat], UINT8_MAX);
        CODE_UINT(codec, attendance->reversals[seat], UINT8_MAX);
        CODE_INT(codec, attendance->vacation_ends[seat], -STORED_TIME_MAX, STORED_TIME_MAX);
    }
    return version;
}

void encode_attendance(struct buffer *out, const struct attendance *attendance, int version,
                       int seat_count)
{
    code_attendance(&(struct codec){.out = out}, (struct attendance *)attendance, version,
                    seat_count);
}

bool decode_attendance(const struct game_row *row, struct attendance *attendance)
{
    struct codec codec = {.in.rest = row->attendance};
    attendance->never_acted = row->never_acted & (seat_bit(row->table.seat_count) - 1);
    return code_attendance(&codec, attendance, 0, row->table.seat_count) == row->version &&
           decode_finished(&codec.in);
}
