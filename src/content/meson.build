content_sources += files(
  'attributes.c',
  'characters.c',
  'conditions.c',
  'csv.c',
  'declaring.c',
  'document.c',
  'extending.c',
  'files.c',
  'formulas.c',
  'heirs.c',
  'json.c',
  'loader.c',
  'motion.c',
  'natives.c',
  'nodes.c',
  'paths.c',
  'places.c',
  'plain_values.c',
  'reader.c',
  'schema.c',
  'schema_of_actions.c',
  'schema_of_code.c',
  'sections.c',
  'steps.c',
  'tables.c',
  'tracks.c',
  'values.c',
  'yaml.c',
)
subdir('animation')

libcontent = library('gaskit-content', content_sources,
  objects: [utility_objects, key_objects],
  include_directories: private_includes,
  c_args: library_args + posix_args,
  link_with: libgaskit,
  dependencies: [content_libraries, libm, content_threads],
  gnu_symbol_visibility: 'hidden',
  kwargs: installed_library)

gaskit_content_dep = declare_dependency(link_with: libcontent, dependencies: gaskit_dep)
meson.override_dependency('gaskit-content', gaskit_content_dep)

pkgconfig.generate(libcontent, requires: this_runtime,
  description: 'YAML, JSON and CSV content for gaskit')
