suites += {'review': ['abilities', 'animation', 'conditions', 'effects', 'for_ever', 'graphs', 'motion', 'strictness']}
