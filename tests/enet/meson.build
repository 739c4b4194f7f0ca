# The tests also call as a plain ENet program would.
enet_test_deps = test_deps + [gaskit_enet_dep, enet]
foreach name : ['connections', 'setup', 'strangers']
  program = executable('enet-' + name, 'test_@0@.c'.format(name), 'loopback.c',
    c_args: test_args, link_with: support, dependencies: enet_test_deps,
    override_options: ['optimization=0'])
  test(name, program, suite: 'enet', timeout: 300, env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'})
endforeach

if has_dedicated and bash.found()
  test('dedicated', bash,
    args: [files('test_dedicated.sh'), dedicated['server'], dedicated['bot']],
    suite: 'enet', timeout: 300, protocol: 'tap')
endif
