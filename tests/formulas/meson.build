suites += {'formulas': ['places']}
