# The damage rules that the mechanics share, and plain hits for their scenarios to deal.
stock: rpg
effects:
  Blow: {tags: Damage.Physical, executions: stock.damage}
  Bolt: {tags: Damage.Magic, executions: stock.damage}
  Mending: {modifiers: {attribute: Health, add: caller.Data.Damage}}
