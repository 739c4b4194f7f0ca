suites += {'formulas': ['definitions', 'language', 'mistakes', 'model', 'places']}
