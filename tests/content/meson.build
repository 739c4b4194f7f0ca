suites += {'content': ['documents', 'extending', 'hints', 'json', 'keys_animation', 'keys_motion', 'keys_sequence', 'names', 'scenarios', 'tables']}
