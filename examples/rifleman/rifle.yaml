clip_sets:
  Rifle: {bindings: {Hold: HoldRifle}}
