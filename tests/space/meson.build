suites += {'space': ['against_brute_force', 'finding', 'searches', 'space']}
