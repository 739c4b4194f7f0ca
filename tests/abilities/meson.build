suites += {'abilities': ['activation', 'body_steps', 'chaos', 'charges', 'receipts', 'deeds', 'routines', 'needs', 'numbers', 'inputs_down', 'held_triggers', 'payment', 'picking', 'picking_actions', 'picking_in_play', 'plans', 'stock',
  'target_rules', 'targeting', 'tasks', 'triggers']}
