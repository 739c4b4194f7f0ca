suites += {'net': ['cheats', 'connections', 'endurance', 'policies', 'prediction', 'proxies', 'replication', 'scenes', 'stock']}
