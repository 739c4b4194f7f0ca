content_sources += files(
  'accessor.c',
  'animations.c',
  'buffer.c',
  'fields.c',
  'gltf.c',
  'nodes.c',
)
