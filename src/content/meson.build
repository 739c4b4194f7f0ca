content_sources += files(
  'abilities.c',
  'attributes.c',
  'conditions.c',
  'csv.c',
  'declaring.c',
  'document.c',
  'effects.c',
  'extending.c',
  'files.c',
  'json.c',
  'loader.c',
  'magnitudes.c',
  'natives.c',
  'paths.c',
  'places.c',
  'tables.c',
  'top_level.c',
  'values.c',
  'yaml.c',
)
subdir('animation')
subdir('motion')
subdir('sequence')

libcontent = library('gaskit-content', content_sources,
  objects: utility_objects,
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
