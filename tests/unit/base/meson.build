unit_tests += {
  'base': {
    'sources': files(
      'buffer.c',
      'codec.c',
      'encoding.c',
      'error.c',
      'events.c',
      'forms.c',
      'json_fields.c',
      'json_reader.c',
      'json_room.c',
      'json_writer.c',
      'options.c',
      'random.c',
      'utf8.c',
    ),
  },
}
