suites += {'content': ['documents', 'extending', 'hints', 'json', 'keys_sequence', 'names', 'scenarios', 'tables']}
