suites += {'abilities': ['activation', 'chaos', 'inputs_down', 'held_triggers', 'payment', 'picking', 'stock',
  'targeting', 'tasks', 'triggers']}
