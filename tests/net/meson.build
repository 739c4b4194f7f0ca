suites += {'net': ['cheats', 'connections', 'endurance', 'loads', 'leaving',
  'claims', 'dice', 'formulas', 'policies', 'secrets', 'spawns', 'twins', 'prediction', 'proxies', 'replication', 'scenes', 'stock']}
