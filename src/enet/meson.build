enet_address_sources = files('addresses.c', 'arguments.c')

# With no private folder to include, it can use only what any other transport can.
libgaskit_enet = library('gaskit-enet',
  enet_address_sources,
  'dialer.c',
  'listener.c',
  'socket.c',
  include_directories: public_includes,
  c_args: library_args,
  link_with: libgaskit,
  dependencies: enet,
  gnu_symbol_visibility: 'hidden',
  kwargs: installed_library)

gaskit_enet_dep = declare_dependency(link_with: libgaskit_enet, dependencies: gaskit_dep)
meson.override_dependency('gaskit-enet', gaskit_enet_dep)

pkgconfig.generate(libgaskit_enet, requires: this_runtime,
  description: 'A UDP transport for gaskit, through ENet')
