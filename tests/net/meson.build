suites += {'net': ['cheats', 'connections', 'endurance', 'loads', 'leaving',
  'claims', 'dice', 'policies', 'secrets', 'spawns', 'twins', 'prediction', 'proxies', 'replication', 'scenes', 'stock']}
