suites += {'net': ['cheats', 'connections', 'policies', 'prediction', 'proxies', 'replication', 'scenes', 'stock']}
