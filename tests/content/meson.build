suites += {'content': ['documents', 'extending', 'hints', 'json', 'keys_animation', 'keys_motion', 'keys_sequence', 'names', 'scenario_tools', 'scenarios', 'tables']}
