suites += {'net': ['cheats', 'connections', 'endurance', 'loads', 'leaving',
  'claims', 'dice', 'formulas', 'numbers', 'policies', 'secrets', 'spawns', 'twins', 'prediction', 'proxies', 'replication', 'scenes', 'stock']}
