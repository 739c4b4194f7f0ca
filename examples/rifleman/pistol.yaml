# All that it takes to add a weapon: its clips, and an ability that links them over 0.3 s.
clip_sets:
  Pistol: {bindings: {Hold: HoldPistol}}

abilities:
  DrawPistol: {native: stock.Equip, uses: Pistol, numbers: 0.3}
