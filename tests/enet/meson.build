# The tests also call as a plain ENet program would.
enet_test_deps = test_deps + [gaskit_enet_dep, enet]
enet_tests = ['connections', 'dialling', 'setup', 'strangers']
if host_machine.system() == 'linux'
  # It stands in for sendmsg, and needs a second loopback address.
  enet_tests += 'routes'
endif
# On Windows the DLL holds an ENet of its own, whose clock the tests could not move.
transport_objects = is_windows ? libgaskit_enet.extract_all_objects(recursive: false) : []
foreach name : enet_tests
  program = executable('enet-' + name, 'test_@0@.c'.format(name), 'loopback.c',
    c_args: test_args, link_with: support, objects: name == 'dialling' ? transport_objects : [],
    dependencies: enet_test_deps,
    override_options: ['optimization=0'])
  test(name, program, suite: 'enet', timeout: 300, env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'})
endforeach

# Tests call only from loopback, so other addresses are put to the function that decides.
shares = executable('enet-shares', 'test_shares.c', enet_address_sources,
  include_directories: private_includes, c_args: test_args, link_with: support,
  dependencies: test_deps + [enet], override_options: ['optimization=0'])
test('shares', shares, suite: 'enet', env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'})

if bash.found()
  foreach name : under_wine ? ['server', 'bot'] : []
    dedicated += {name: configure_file(input: launcher, output: name,
                                       configuration: {'PROGRAM': dedicated[name].full_path()})}
  endforeach
  test('dedicated', bash,
    args: [files('test_dedicated.sh'), dedicated['server'], dedicated['bot']],
    suite: 'enet', timeout: 300, protocol: 'tap')
endif
