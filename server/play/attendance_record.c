#include "server/play/attendance_record.h"

// Stored games hold this encoding: to change it, add a format and keep reading the old one.
enum {
    FORMAT = 1
};

void encode_attendance(struct buffer *out, const struct attendance *attendance, int version,
                       int seat_count)
{
    encode_uint(out, FORMAT);
    encode_int(out, version);
    encode_uint(out, attendance->absent);
    encode_uint(out, attendance->banned);
    encode_int(out, attendance->ban_deadline);
    for (int seat = 0; seat < seat_count; seat++) {
        encode_uint(out, attendance->missed[seat]);
        encode_uint(out, attendance->reversals[seat]);
        encode_int(out, attendance->vacation_ends[seat]);
    }
}

bool decode_attendance(const struct game_row *row, struct attendance *attendance)
{
    struct decoder in = {.rest = row->attendance};
    seat_set all = seat_bit(row->table.seat_count) - 1;
    if (decode_uint(&in, FORMAT) != FORMAT || decode_int(&in, 0, INT32_MAX) != row->version)
        return false;
    attendance->never_acted = row->never_acted & all;
    attendance->absent = (seat_set)decode_uint(&in, all);
    attendance->banned = (seat_set)decode_uint(&in, all);
    attendance->ban_deadline = decode_int(&in, 0, STORED_TIME_MAX);
    for (int seat = 0; seat < row->table.seat_count; seat++) {
        attendance->missed[seat] = (uint8_t)decode_uint(&in, UINT8_MAX);
        attendance->reversals[seat] = (uint8_t)decode_uint(&in, UINT8_MAX);
        attendance->vacation_ends[seat] = decode_int(&in, -STORED_TIME_MAX, STORED_TIME_MAX);
    }
    return decode_finished(&in);
}
