suites += {'abilities': ['activation', 'chaos', 'inputs_down', 'payment', 'stock', 'targeting', 'tasks',
  'triggers']}
