suites += {'space': ['against_brute_force', 'finding', 'quiet_moves', 'searches', 'space']}
