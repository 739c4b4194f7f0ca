suites += {'content': ['documents', 'extending', 'heirs', 'hints', 'json', 'keys_animation', 'keys_motion', 'keys_sequence', 'names', 'scenario_tools', 'scenarios', 'tables', 'via_network']}
