suites += {'sim': ['bots', 'errors', 'figures', 'formulas', 'parts', 'statistics', 'walking']}
