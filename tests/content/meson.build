suites += {'content': ['documents', 'extending', 'hints', 'json', 'keys_animation', 'keys_sequence', 'names', 'scenarios', 'tables']}
