suites += {'space': ['against_brute_force', 'searches', 'space']}
