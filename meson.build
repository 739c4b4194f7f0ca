project('gaskit', 'c',
  version: '2.0.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'cpp_std=c++17', 'buildtype=release', 'warning_level=2',
                    'default_library=both'])

cc = meson.get_compiler('c')
top_level = not meson.is_subproject()
is_windows = host_machine.system() == 'windows'

# Users get these too: their abilities must round as ours do, or replays part between machines.
public_args = cc.get_supported_arguments('-ffp-contract=off')
if host_machine.cpu_family() == 'x86'
  public_args += cc.get_supported_arguments('-msse2', '-mfpmath=sse')
endif
if cc.get_id() == 'msvc'
  # The macros need a standard preprocessor.
  public_args += ['/Zc:preprocessor', '/fp:precise']
endif
if not get_option('simd')
  public_args += '-DGAS_NO_SIMD'
endif

strict_args = cc.get_supported_arguments('-Wconversion', '-Wshadow', '-Wpedantic', '-Wvla',
                                         '-Wstrict-prototypes', '-Wformat=2', '-Wundef')
if is_windows
  # MinGW's own isfinite and isnan set this off.
  strict_args += cc.get_supported_arguments('-Wno-float-conversion')
endif
private_args = public_args + strict_args
library_args = private_args + cc.get_supported_arguments('-fno-semantic-interposition')
if cc.get_id() == 'gcc' and host_machine.cpu_family() == 'x86_64'
  # Otherwise a struct is zeroed and copied with a string instruction that is slow to start.
  library_args += ['-mmemset-strategy=vector_loop:256:noalign,libcall:-1:noalign',
                   '-mmemcpy-strategy=vector_loop:256:noalign,libcall:-1:noalign']
endif
if is_windows and cc.get_argument_syntax() == 'gcc'
  # MinGW's sqrt, which an unoptimised build would call, rounds twice and so gives other bits.
  library_args += ['-Dsqrt=__builtin_sqrt', '-fno-math-errno']
endif
if get_option('default_library') != 'static'
  library_args += '-DGAS_BUILDING_SHARED'
endif

# Any release may change the layout of a struct, so the soname has the whole version, and the other
# two libraries need exactly this runtime.
installed_library = {'version': meson.project_version(), 'soversion': meson.project_version(),
                     'install': true}
this_runtime = 'gaskit = ' + meson.project_version()

posix_args = ['-D_XOPEN_SOURCE=700']

public_includes = include_directories('include')
private_includes = include_directories('include', 'src', '.')

cc.has_header('uthash.h', required: true)
libm = cc.find_library('m', required: false)

# Has no public symbol, so that each library and the tool can hold a copy.
utility = static_library('gaskit-utility',
  'src/core/arena.c',
  'src/core/buffer.c',
  'src/core/json_writer.c',
  'src/core/memory.c',
  'src/core/name_map.c',
  'src/core/names.c',
  'src/core/nearest.c',
  'src/core/numbers.c',
  'src/core/paths.c',
  'src/core/problems.c',
  'src/core/punctuation.c',
  'src/core/source.c',
  'src/core/text.c',
  include_directories: private_includes,
  c_args: library_args,
  gnu_symbol_visibility: 'hidden')
utility_objects = utility.extract_all_objects(recursive: false)

runtime_sources = files(
  'src/assembly.c',
  'src/core/base.c',
  'src/core/heap.c',
  'src/core/heap_images.c',
  'src/core/vec.c',
  'src/exports.c',
)
# Parts that need compiler flags of their own.
runtime_objects = []
# The tables of keys, which libgaskit-content reads too.
key_sources = []
subdir('src/schema')
subdir('src/formula')
subdir('tags')
subdir('src/math')
subdir('src/pose')
subdir('src/path')
subdir('src/camera')
subdir('src/world')
subdir('src/save')
subdir('src/space')
subdir('src/actions')
subdir('effects')
subdir('abilities')
subdir('src/sequence')
subdir('src/spawning')
subdir('src/interface')
subdir('src/placeholders')
subdir('src/review')
subdir('src/motion')
subdir('src/replay')
subdir('src/net')
subdir('src/report')
subdir('src/inspect')

keys = static_library('gaskit-keys', key_sources,
  include_directories: private_includes,
  c_args: library_args,
  gnu_symbol_visibility: 'hidden')
key_objects = keys.extract_all_objects(recursive: false)

libgaskit = library('gaskit', runtime_sources,
  objects: [utility_objects, key_objects, runtime_objects],
  include_directories: private_includes,
  c_args: library_args,
  dependencies: libm,
  gnu_symbol_visibility: 'hidden',
  kwargs: installed_library)

gaskit_dep = declare_dependency(
  link_with: libgaskit,
  include_directories: public_includes,
  compile_args: public_args,
  dependencies: libm)
meson.override_dependency('gaskit', gaskit_dep)

install_subdir('include/gaskit', install_dir: get_option('includedir'))
pkgconfig = import('pkgconfig')
pkgconfig.generate(libgaskit,
  description: 'A gameplay ability system for any engine',
  extra_cflags: public_args,
  libraries: libm)

content_library_names = ['yaml-0.1', 'jansson', 'libsodium', 'libutf8proc']
content_libraries = []
has_content = true
foreach name : content_library_names
  found = dependency(name, required: get_option('content'))
  content_libraries += found
  has_content = has_content and found.found()
endforeach
if has_content
  content_sources = files('src/content_assembly.c')
  subdir('src/gltf')
  subdir('src/scenario')
  subdir('src/simulator')
  subdir('src/content')
endif

enet = dependency('libenet', version: '>=1.3.17', required: get_option('enet'))
has_enet = enet.found()
if has_enet
  subdir('src/enet')
endif

# Debian's has no pkg-config file.
civetweb = [cc.find_library('civetweb', has_headers: 'civetweb.h',
  required: get_option('editor').enabled() ? true : get_option('civetweb'))]
has_civetweb = civetweb[0].found()
if has_civetweb
  if is_windows
    civetweb += [cc.find_library('ws2_32'), cc.find_library('bcrypt')]
  endif
  subdir('src/serve')
  subdir('src/debugger')
endif

# Our programs link statically where they can, so that they run from anywhere.
both = get_option('default_library') == 'both'
program_library = both ? libgaskit.get_static_lib() : libgaskit
program_dep = declare_dependency(
  link_with: program_library,
  include_directories: public_includes,
  compile_args: public_args,
  dependencies: libm)

if has_content
  subdir('src/tool')
  # A plugin calls the command's copy of the library, so the command holds and exports all of it.
  # On Windows a plugin names the DLL that it calls, so there the command calls that too.
  is_static = get_option('default_library') == 'static' or (both and not is_windows)
  tool = executable('gaskit', tool_sources,
    include_directories: private_includes,
    c_args: private_args + posix_args + tool_args,
    # The whole static library already has the objects that the two libraries share.
    objects: [libcontent.extract_all_objects(recursive: not is_static), tool_objects],
    link_whole: is_static ? [program_library] : [],
    export_dynamic: not is_windows,
    link_args: tool_link_args,
    dependencies: [is_static ? program_dep : gaskit_dep, content_libraries, content_threads,
                   tool_libraries,
                   cc.find_library('dl', required: false)],
    install: top_level)
  meson.override_find_program('gaskit', tool)
endif

if get_option('editor').enabled()
  assert(has_content, 'The editor is part of the command, so it needs -Dcontent=enabled')
  subdir('editor')
endif

if top_level
  subdir('cmake')
  # The manual links to the examples and the stock abilities, so they go with it.
  manual = get_option('datadir') / 'doc/gaskit'
  install_data('README.md', 'CHANGELOG.md', 'LICENSE', install_dir: manual)
  foreach folder : ['docs', 'examples']
    install_subdir(folder, install_dir: manual)
  endforeach
  install_subdir('abilities/stock', install_dir: manual / 'abilities')
endif

if get_option('dotnet') and has_content
  subdir('bindings/dotnet')
endif

if top_level and get_option('extras')
  subdir('bench')
  bench = executable('gaskit-bench', bench_sources,
    include_directories: private_includes, link_with: utility,
    c_args: bench_args, objects: bench_objects, dependencies: bench_deps)
  subdir('examples')
  subdir('bindings/common/fight')
  subdir('tests')
endif
