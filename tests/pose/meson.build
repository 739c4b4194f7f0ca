suites += {
  'pose': ['animator', 'blend_spaces', 'clips', 'easing', 'gltf', 'hitboxes', 'ik', 'markers', 'montages', 'poses', 'retargeting', 'solvers'],
}

shell = find_program('bash', required: false)
if shell.found()
  test('command', shell, args: [files('test_command.sh'), tool_for_scripts], suite: 'pose', protocol: 'tap')
endif
