suites += {'sim': ['bots', 'errors', 'figures', 'parts', 'statistics']}
