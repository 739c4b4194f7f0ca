# One skeleton and one animator serve every fighter. The clips are in game/clips.c.
skeletons:
  Body: # It faces +X. game/figure.h lists the joints in this order.
    joints:
      - {name: Hips, translation: [0, 0.95, 0]}
      - {name: Chest, parent: Hips, translation: [0, 0.12, 0]}
      - {name: Neck, parent: Chest, translation: [0, 0.4, 0]}
      - {name: Head, parent: Neck, translation: [0.02, 0.2, 0]}
      - {name: BackArm, parent: Neck, translation: [0.04, -0.06, 0]}
      - {name: BackForearm, parent: BackArm, translation: [0, -0.3, 0]}
      - {name: BackHand, parent: BackForearm, translation: [0, -0.3, 0]}
      - {name: FrontArm, parent: Neck, translation: [-0.03, -0.06, 0]}
      - {name: FrontForearm, parent: FrontArm, translation: [0, -0.3, 0]}
      - {name: FrontHand, parent: FrontForearm, translation: [0, -0.3, 0]}
      - {name: BackThigh, parent: Hips}
      - {name: BackShin, parent: BackThigh, translation: [0, -0.45, 0]}
      - {name: BackFoot, parent: BackShin, translation: [0, -0.44, 0]}
      - {name: FrontThigh, parent: Hips}
      - {name: FrontShin, parent: FrontThigh, translation: [0, -0.45, 0]}
      - {name: FrontFoot, parent: FrontShin, translation: [0, -0.44, 0]}
      - {name: Cloak, parent: Neck, translation: [-0.08, 0, 0]}
      - {name: Cloak2, parent: Cloak, translation: [-0.16, -0.22, 0]}
      - {name: Cloak3, parent: Cloak2, translation: [-0.08, -0.26, 0]}
      - {name: Cloak4, parent: Cloak3, translation: [-0.1, -0.25, 0]}
      - {name: CloakHem, parent: Cloak4, translation: [-0.16, -0.22, 0]}

animators:
  Fighter:
    clip_set: Sword
    parameters: [Speed, Airborne, Dashing, {name: Alive, initial: 1}]
    states: [Ground, Air, Dash, Down]
    transitions:
      - {to: Down, when: {parameter: Alive, at_most: 0}, fade: 0.1}
      - {from: [Ground, Air], to: Dash, when: Dashing, fade: 0.04}
      - {from: Dash, to: Ground, when: {parameter: Dashing, at_most: 0}, fade: 0.12}
      - {from: Ground, to: Air, when: Airborne, fade: 0.12}
      - {from: Air, to: Ground, when: {parameter: Airborne, at_most: 0}, fade: 0.08}
    layers:
      - {name: Ground, x: Speed, samples: [{role: Idle}, {role: Walk, x: 1.5}, {role: Run, x: 6}]}
      - Air
      - Dash
      - {name: Down, once: true}
      - Hold
    overlays:
      - {layer: Hold, mask: {FrontArm: 1}, weight: Alive}
      - {slot: Arms, mask: {Chest: 1}}
      - {slot: WholeBody}
      - {slot: Reaction}

clip_sets:
  Sword: {bindings: {Hold: HoldSword}}
  Staff: {bindings: {Hold: HoldStaff}}
  Spear: {bindings: {Hold: HoldSpear}}
  Hammer: {bindings: {Hold: HoldHammer}}

montages:
  Downstroke: &quick {blend_in: 0.04, blend_out: 0.1, notifies: {name: Event.Strike, time: 0.13}}
  Upstroke: *quick
  Finisher: {<<: *quick, slot: WholeBody, notifies: {name: Event.Strike, time: 0.24}}
  Thrust:
    <<: &slow {slot: WholeBody, blend_in: 0.15, blend_out: 0.25}
    notifies: {name: Event.Strike, time: 0.6}
  Smash: {<<: *slow, notifies: {name: Event.Strike, time: 0.9}}
  Stamp: {<<: *slow, notifies: {name: Event.Strike, time: 0.75}}
  Roar: *slow
  Flinch: {slot: Reaction, blend_in: 0.02, blend_out: 0.1}

hitbox_sets:
  Hand: {steps: 8, hitboxes: {joint: FrontHand, radius: 0.08}} # Its history draws a weapon's trail.

abilities:
  Animate: {trigger: granted, native: stock.Animate, uses: Fighter}
  HoldSword: &equip {trigger: granted, native: stock.Equip, uses: Sword}
  HoldStaff: {<<: *equip, uses: Staff}
  HoldSpear: {<<: *equip, uses: Spear}
  HoldHammer: {<<: *equip, uses: Hammer}
  Flinch: {trigger: {event: Event.Hit}, blocked_by: State.Dead, native: stock.Montage, uses: Flinch}
