# The releases' programs are built as a user's would be, so with no sanitizer's runtime to link.
if get_option('b_sanitize') == 'none' and host_machine.system() == 'linux'
  this_build = environment({'CC': ' '.join(cc.cmd_array())})
  this_build.prepend('PKG_CONFIG_PATH', meson.project_build_root() / 'meson-uninstalled')
  test('releases', python, suite: 'compatibility', timeout: 600, protocol: 'tap', priority: 1,
    args: [files('test_releases.py'), meson.project_version(), tool,
           '-Darena=' + (has_arena ? 'enabled' : 'disabled'),
           '-Denet=' + (has_enet ? 'enabled' : 'disabled')],
    depends: [libgaskit, libcontent] + (has_enet ? [libgaskit_enet] : []),
    env: this_build)
endif
