extends: ../mechanics/timed-shields.yaml
effects:
  Barrier:
    duration: 5
    modifiers: {attribute: Shield, add: 100}
    on_incoming: {stage: after, function: BurstIfBroken}
